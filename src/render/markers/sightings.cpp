#include "render/markers/sightings.h"

#include <algorithm>

#include "render/satellites/fading.h"
#include "scene/motion.h"
#include "scene/stage.h"

namespace tellurion {
namespace {

// Around the picture, so that symbols and clusters slide in whole.
constexpr double kMarginPixels = 96;
// A model that is smaller gives way to its symbol.
constexpr double kLeastModelPixels = 24;

// Markers are visited from the last, and nodes mostly have their order, which saves a look-up.
const scene::PlacedNode* nodeOf(const scene::Stage& stage, const Sighting& sighting,
                                const scene::PlacedNode* latest) {
  if (latest && latest != stage.nodes.data() && latest[-1].item == sighting.item->get())
    return latest - 1;
  return stage.find(sighting.marker->id);
}

// Moves a sighting to where its node is. False if the node is hidden.
bool stand(Sighting& sighting, const scene::PlacedNode* node, std::optional<Ecef>& point,
           const View& view, const Picture& picture) {
  point = node->origin();
  if (node->model && !view.mercator) {
    const Ecef centre = node->ecefFromNode * glm::dvec4(node->model->bounds.centre, 1);
    const double radius = node->model->bounds.radius * node->scale;
    sighting.modelled = 2 * radius > kLeastModelPixels * picture.pixelRatio *
                                         view.pixelMetres(glm::distance(view.eye, centre));
    if (sighting.modelled) point = centre + view.ecefFromView[1] * radius;
  }
  return node->shown;
}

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

    const scene::PlacedNode* node = nullptr;
    const auto sight = [&](const Marker& marker, std::size_t index, const MarkerList::Part* part) {
      Sighting sighting{&marker, &(*layer.items)[index], part};
      std::optional<Ecef> point;
      node = marker.staged && picture.stage ? nodeOf(*picture.stage, sighting, node) : nullptr;
      if (node && !stand(sighting, node, point, view.view, picture)) return;
      if (!node) point = ground.place(marker.up, marker.height);
      const auto pixel = point ? view.project(*point) : std::nullopt;
      if (!pixel || !around.contains(*pixel) || ground.isBeyondHorizon(*point, marker.up)) return;
      sighting.pixel = *pixel;
      sighting.opacity = static_cast<float>(flat.opacity * (marker.faded ? kOldOpacity : 1));
      sighting.selected = selection != nullptr && selection->contains(marker.id);
      sighting.locked = flat.locked;
      found_.push_back(sighting);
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
