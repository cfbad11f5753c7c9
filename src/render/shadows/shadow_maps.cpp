#include "render/shadows/shadow_maps.h"

namespace tellurion {

void ShadowMaps::fit(gpu::CommandList& commands, std::span<const Cascade> cascades, int side) {
  const std::size_t span =
      cascades.empty() ? 1 : cascades.back().number - cascades.front().number + 1;
  if (!images_ || (!cascades.empty() && (span > held_.size() || side != image().size.x))) {
    using Usage = vk::ImageUsageFlagBits;
    held_.assign((span + 3) / 4 * 4, {});
    images_ =
        std::make_shared<Images>(Images{{device_,
                                         {.format = vk::Format::eD16Unorm,
                                          .size = glm::ivec2(cascades.empty() ? 1 : side),
                                          .usage = Usage::eDepthStencilAttachment | Usage::eSampled,
                                          .layers = gpu::countOf(held_)}}});
    for (std::uint32_t layer = 0; layer < held_.size(); ++layer) {
      images_->layers.push_back(device_->createImageViewUnique(
          {.image = image().image,
           .viewType = vk::ImageViewType::e2D,
           .format = image().format,
           .subresourceRange = {vk::ImageAspectFlagBits::eDepth, 0, 1, layer, 1}}));
    }
    commands.transition(image(), gpu::Use::kNothing, gpu::Use::kSampled);
  }
  commands.keepUntilDone(images_);
}

void ShadowMaps::update(gpu::CommandList& commands, const Cascade& cascade,
                        const std::shared_ptr<const void>& casters,
                        const std::function<void()>& draw) {
  Held& held = held_[layerOf(cascade)];
  if (casters && held.cascade == cascade && held.casters.lock() == casters) return;
  held = {cascade, casters};

  gpu::ImageRef window = image();
  window.view = *images_->layers[layerOf(cascade)];
  window.size = cascade.size;
  // Kept, or else the other layers would be discarded too.
  commands.beginDrawing({.depth = window, .depthUse = gpu::Targets::DepthUse::kKept});
  const glm::uvec2 size(window.size);
  commands->clearAttachments(vk::ClearAttachment{.aspectMask = vk::ImageAspectFlagBits::eDepth},
                             vk::ClearRect{.rect = {.extent = {size.x, size.y}}, .layerCount = 1});
  draw();
  commands.finishDrawing();
}

}  // namespace tellurion
