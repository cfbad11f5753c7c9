#include "render/water/depth_pages.h"

namespace tellurion {

void DepthPages::upload(const SunFrame& frame) {
  using Usage = vk::ImageUsageFlagBits;
  bool copied = false;
  for (const DrawnTile& tile : frame.scene.snapshot.tiles()) {
    const auto& water = tile.shape->heights->water().tile;
    if (!water || held_[tile.heightsSlot].lock() == water) continue;
    held_[tile.heightsSlot] = water;
    const auto [page, made] =
        pages_.try_emplace(tile.heightsSlot / TilePools::kPageSlots, device_,
                           gpu::TextureSpec{.format = vk::Format::eR16Sfloat,
                                            .size = glm::ivec2(kTileSpan),
                                            .usage = Usage::eSampled | Usage::eTransferDst,
                                            .layers = TilePools::kPageSlots});
    if (made) frame.commands.transition(page->second.ref(), gpu::Use::kNothing, gpu::Use::kPool);
    frame.commands.copy(std::as_bytes(std::span(water->depths.pixels)), glm::ivec2(kTileSpan),
                        page->second.ref(), tile.heightsSlot % TilePools::kPageSlots);
    copied = true;
  }
  if (copied) frame.commands.separateCopiesAndDraws();
}

void DepthPages::Binder::bindFor(const DrawnTile& tile) {
  const std::uint32_t page = tile.heightsSlot / TilePools::kPageSlots;
  if (!sets_.contains(page)) {
    const vk::DescriptorImageInfo depths{frame_.nearest, pages_.pages_.at(page).ref().view,
                                         vk::ImageLayout::eGeneral};
    sets_.emplace(page, pipeline_.describe(frame_.commands, {{"waterDepths", depths}}));
  }
  pipeline_.use(frame_.commands, sets_.at(page));
}

}  // namespace tellurion
