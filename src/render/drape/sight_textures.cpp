#include "render/drape/sight_textures.h"

namespace tellurion {

void SightTextures::trim() {
  std::erase_if(held_, [](const auto& one) { return one.first.expired(); });
}

void SightTextures::hold(gpu::CommandList& commands, const std::shared_ptr<const SightMap>& map) {
  std::shared_ptr<gpu::Texture>& texture = held_[map];
  if (!texture) {
    const auto& levels = map->levels;
    texture = std::make_shared<gpu::Texture>(
        device_, gpu::TextureSpec{.format = vk::Format::eR5G6B5UnormPack16,
                                  .size = {levels[0].width, levels[0].height},
                                  .usage = vk::ImageUsageFlagBits::eSampled |
                                           vk::ImageUsageFlagBits::eTransferDst,
                                  .mipLevels = static_cast<std::uint32_t>(levels.size())});
    commands.transition(texture->ref(), gpu::Use::kNothing, gpu::Use::kPool);
    for (std::uint32_t mip = 0; mip < levels.size(); ++mip) {
      commands.copy(std::as_bytes(std::span(levels[mip].pixels)),
                    {levels[mip].width, levels[mip].height}, texture->ref(), 0, mip);
    }
  }
  commands.keepUntilDone(texture);
}

}  // namespace tellurion
