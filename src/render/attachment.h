#pragma once

#include "gpu/command_list.h"

namespace tellurion {

// An image that is remade when what is asked of it changes.
class Attachment {
 public:
  static constexpr vk::ImageUsageFlags kDrawnAndSampled =
      vk::ImageUsageFlagBits::eColorAttachment | vk::ImageUsageFlagBits::eSampled;

  gpu::ImageRef fit(const gpu::Device& device, gpu::CommandList& commands,
                    const gpu::TextureSpec& spec) {
    if (!texture_ || texture_->spec() != spec)
      texture_ = std::make_shared<gpu::Texture>(device, spec);
    commands.keepUntilDone(texture_);
    return ref();
  }
  gpu::ImageRef ref() const { return texture_->ref(); }

 private:
  std::shared_ptr<gpu::Texture> texture_;
};

}  // namespace tellurion
