#include "engine/pack/layer_ids.h"

namespace tellurion {
namespace {

bool joins(const PackLayer& added, const PackLayer& earlier) {
  return added.kind != PackKind::kPlaces && !added.bordered && !earlier.bordered &&
         added.tileSize == earlier.tileSize;
}

bool replaces(const PackLayer& added, const PackLayer& earlier) {
  const Bounds &outer = added.extent, &inner = earlier.extent;
  return outer.contains(latLon(inner.south, inner.west)) &&
         outer.contains(latLon(inner.north, inner.east)) && outer.contains(inner.centre()) &&
         added.zooms.last >= earlier.zooms.last;
}

std::string bodyOf(const PackLayer& layer) {
  const auto found = layer.metadata.find("body");
  return found == layer.metadata.end() ? "" : found->second;
}

}  // namespace

std::vector<int> assignIds(std::span<PackLayer* const> added, std::span<const PackLayer> earlier) {
  std::vector<int> replaced;
  int last = earlier.empty() ? 0 : earlier.back().id;
  for (PackLayer* layer : added) {
    layer->id = ++last;
    for (const PackLayer& old : earlier) {
      if (old.name != layer->name || old.kind != layer->kind || bodyOf(old) != bodyOf(*layer))
        continue;
      if (joins(*layer, old)) {
        layer->id = old.id;
        layer->bounds = united(layer->bounds, old.bounds);
        layer->extent = united(layer->extent, old.extent);
        layer->resolutionMetres = std::min(layer->resolutionMetres, old.resolutionMetres);
      } else if (replaces(*layer, old)) {
        replaced.push_back(old.id);
      }
    }
  }
  return replaced;
}

}  // namespace tellurion
