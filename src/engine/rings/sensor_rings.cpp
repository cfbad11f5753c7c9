#include "engine/rings/sensor_rings.h"

#include <utility>

#include "scene/common_ends.h"

namespace tellurion {

const std::vector<scene::ItemPtr>& SensorRings::in(
    const std::shared_ptr<const scene::Scene>& scene) {
  if (scene == scene_) return rings_;
  scene_ = scene;
  rings_.clear();
  auto earlier = std::exchange(shelves_, {});
  if (!scene) return rings_;
  for (const scene::FlatLayer& flat : scene::flatLayers(*scene)) {
    if (!flat.visible || flat.opacity == 0) continue;
    Shelf& shelf = shelves_[flat.layer->id] = std::exchange(earlier[flat.layer->id], {});
    if (shelf.items != flat.layer->items) restock(shelf, flat.layer->items);
    for (const std::size_t index : shelf.rings) rings_.push_back((*shelf.items)[index]);
  }
  return rings_;
}

void SensorRings::restock(Shelf& shelf, const scene::ItemList& items) {
  const std::span before = shelf.items ? *shelf.items : std::span<const scene::ItemPtr>();
  const auto [head, tail] = scene::commonEnds(before, *items);
  std::vector<std::size_t> rings;
  for (const std::size_t index : shelf.rings) {
    if (index < head) rings.push_back(index);
    if (index >= before.size() - tail) rings.push_back(index + items->size() - before.size());
  }
  for (std::size_t index = head; index < items->size() - tail; ++index) {
    const auto* ring = (*items)[index]->as<scene::Ring>();
    if (ring && ring->sensor) rings.push_back(index);
  }
  std::ranges::sort(rings);
  shelf = {items, std::move(rings)};
}

}  // namespace tellurion
