#include "apps/viewer/layers/layer_places.h"

#include <algorithm>

namespace tellurion::viewer {
namespace {

using scene::Layer;

LayerPlace placeAmong(const std::vector<Layer>& layers, scene::Id parent, scene::Id layer) {
  for (std::size_t index = 0; index < layers.size(); ++index) {
    if (layers[index].id == layer) return {parent, index, layers.size()};
    const LayerPlace inside = placeAmong(layers[index].children, layers[index].id, layer);
    if (inside.siblings > 0) return inside;
  }
  return {};
}

void keepOnly(const scene::IdSet& kept, std::vector<Layer>& layers) {
  for (Layer& layer : layers) {
    std::vector<scene::ItemPtr> items;
    std::ranges::copy_if(*layer.items, std::back_inserter(items),
                         [&](const scene::ItemPtr& item) { return kept.contains(item->id); });
    layer.items = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items));
    keepOnly(kept, layer.children);
  }
  std::erase_if(layers, [](const Layer& layer) { return itemsWithin(layer) == 0; });
}

}  // namespace

LayerPlace placeOf(const scene::Scene& scene, scene::Id layer) {
  return placeAmong(scene.layers, {}, layer);
}

std::size_t itemsWithin(const Layer& layer) {
  std::size_t count = layer.items->size();
  for (const Layer& child : layer.children) count += itemsWithin(child);
  return count;
}

scene::Scene partOf(const scene::Scene& scene, const Layer& layer) {
  return {.layers = {layer}, .images = scene.images, .settings = scene.settings};
}

scene::Scene partOf(const scene::Scene& scene, const scene::IdSet& items) {
  scene::Scene part{.layers = scene.layers, .images = scene.images, .settings = scene.settings};
  keepOnly(items, part.layers);
  return part;
}

}  // namespace tellurion::viewer
