#include "scene/scene.h"

#include "scene/item_index.h"

namespace tellurion::scene {
namespace {

void flatten(const std::vector<Layer>& layers, const FlatLayer& parent,
             std::vector<FlatLayer>& flat) {
  for (const Layer& layer : layers) {
    const FlatLayer own{&layer, parent.visible && layer.visible, parent.locked || layer.locked,
                        parent.opacity * layer.opacity};
    flat.push_back(own);
    flatten(layer.children, own, flat);
  }
}

template <class Test>
const Layer* firstLayer(const std::vector<Layer>& layers, const Test& test) {
  for (const Layer& layer : layers) {
    if (test(layer)) return &layer;
    if (const Layer* child = firstLayer(layer.children, test)) return child;
  }
  return nullptr;
}

std::pair<const Layer*, std::uint32_t> locate(const Scene& scene, Id item) {
  std::optional<Location> at;
  const Layer* found = firstLayer(scene.layers, [&](const Layer& layer) {
    if (!layer.items->empty()) at = ItemIndex::of(layer.items)->find(item);
    return at.has_value();
  });
  return {found, at ? at->index : 0};
}

}  // namespace

std::string addImage(Images& images, Bytes file) {
  std::size_t hash =
      std::hash<std::string_view>()({reinterpret_cast<const char*>(file.data()), file.size()});
  for (;; ++hash) {
    const auto [entry, added] = images.try_emplace(fmt::format("{:016x}", hash));
    if (added) {
      entry->second = std::make_shared<const Bytes>(std::move(file));
      return entry->first;
    }
    if (*entry->second == file) return entry->first;
  }
}

std::vector<FlatLayer> flatLayers(const Scene& scene) {
  std::vector<FlatLayer> flat;
  flatten(scene.layers, {nullptr, true, false, 1}, flat);
  return flat;
}

const Layer* findLayer(const Scene& scene, Id layer) {
  return firstLayer(scene.layers, [&](const Layer& each) { return each.id == layer; });
}

ItemPtr findItem(const Scene& scene, Id item) {
  const auto [layer, index] = locate(scene, item);
  return layer ? (*layer->items)[index] : nullptr;
}

const Layer* layerOf(const Scene& scene, Id item) {
  return locate(scene, item).first;
}

std::size_t countItems(const Scene& scene) {
  std::size_t count = 0;
  for (const FlatLayer& flat : flatLayers(scene)) count += flat.layer->items->size();
  return count;
}

}  // namespace tellurion::scene
