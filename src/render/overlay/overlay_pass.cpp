#include "render/overlay/overlay_pass.h"

#include <algorithm>

#include "render/overlay/overlay_params.h"
#include "shaders/overlay.frag.h"
#include "shaders/overlay.vert.h"

namespace tellurion {
namespace {

std::shared_ptr<gpu::Texture> upload(const gpu::Device& device, gpu::CommandList& commands,
                                     const Image& image) {
  const glm::ivec2 size(image.width, image.height);
  auto texture = std::make_shared<gpu::Texture>(
      device,
      gpu::TextureSpec{vk::Format::eR8G8B8A8Unorm, size,
                       vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst});
  commands.transition(texture->ref(), gpu::Use::kNothing, gpu::Use::kPool);
  commands.copy(std::as_bytes(std::span(image.pixels)), size, texture->ref());
  return texture;
}

}  // namespace

OverlayPass::OverlayPass(const gpu::Device& device)
    : device_(device),
      pipeline_(device, {.vertex = kOverlayVert,
                         .fragment = kOverlayFrag,
                         .blocks = {glsl::OverlayParams::layout()},
                         .blend = gpu::Blend::kStraight}),
      sampler_(gpu::makeSampler(device)) {}

void OverlayPass::prepare(gpu::CommandList& commands, std::span<const Overlay> overlays) {
  const std::vector<Uploaded> earlier = std::exchange(current_, {});
  for (const Overlay& overlay : overlays) {
    if (!overlay.image || overlay.image->empty()) continue;
    const auto kept = std::ranges::find_if(
        earlier, [&](const Uploaded& uploaded) { return uploaded.overlay.image == overlay.image; });
    current_.push_back({overlay, kept != earlier.end()
                                     ? kept->texture
                                     : upload(device_, commands, *overlay.image)});
    commands.keepUntilDone(current_.back().texture);
  }
}

void OverlayPass::record(gpu::CommandList& commands) {
  if (current_.empty()) return;
  const glm::vec2 picture(commands.targets().colours[0].image.size);
  pipeline_.bind(commands);
  for (const auto& [overlay, texture] : current_) {
    const vk::DescriptorImageInfo image{*sampler_, texture->ref().view, vk::ImageLayout::eGeneral};
    pipeline_.use(commands, pipeline_.describe(commands, {{"image", image}}));
    pipeline_.push(commands, glsl::OverlayParams{glm::vec2(overlay.topLeft) / picture,
                                                 glm::vec2(texture->spec().size) / picture});
    commands->draw(6, 1, 0, 0);
  }
}

}  // namespace tellurion
