#include "render/markers/sightings.h"

#include <algorithm>

#include "scene/motion.h"

namespace tellurion {
namespace {

// Around the picture, so that symbols and clusters slide in whole.
constexpr double kMarginPixels = 96;

}  // namespace

const std::vector<Sighting>& Sightings::find(const MarkerView& view, const GroundIndex& ground,
                                             const Picture& picture, MarkerArt& art) {
  found_.clear();
  auto earlier = std::exchange(lists_, {});
  if (!picture.scene) return found_;
  const scene::IdSet* selection =
      picture.selection && !picture.selection->empty() ? picture.selection.get() : nullptr;
  const PixelBox around = PixelBox{{0, 0}, view.size}.grown(art.pixels(kMarginPixels));

  std::vector<scene::FlatLayer> layers = scene::flatLayers(*picture.scene);
  std::ranges::reverse(layers);
  for (const scene::FlatLayer& flat : layers) {
    const scene::Layer& layer = *flat.layer;
    lists_.insert(earlier.extract(layer.id));
    if (!flat.visible || flat.opacity <= 0) continue;
    MarkerList& list = lists_[layer.id];
    list.update(*picture.scene, layer.items, picture.time, art);

    const auto sight = [&](const Marker& marker, std::size_t index, const MarkerList::Part* part) {
      const std::optional<Ecef> point = ground.place(marker.up, marker.height);
      const auto pixel = point ? view.project(*point) : std::nullopt;
      if (!pixel || !around.contains(*pixel) || ground.isBeyondHorizon(*point, marker.up)) return;
      found_.push_back({&marker, &(*layer.items)[index], part, *pixel,
                        static_cast<float>(flat.opacity),
                        selection != nullptr && selection->contains(marker.id), flat.locked});
    };
    auto part = list.parts().rbegin();
    for (std::size_t index = list.markers().size(); index-- > 0;) {
      const Marker& marker = list.markers()[index];
      if (marker.role != Marker::Role::kNone) sight(marker, index, nullptr);
      for (; part != list.parts().rend() && part->item == index; ++part) {
        if (scene::isShown(*(*layer.items)[index], picture.time))
          sight(part->marker, index, &*part);
      }
    }
  }
  return found_;
}

}  // namespace tellurion
