#pragma once

#include "render/markers/marker_list.h"
#include "render/markers/marker_view.h"
#include "terrain/ground_index.h"

namespace tellurion {

// A marker that is in or near the picture, and on this side of the horizon.
struct Sighting {
  const Marker* marker;
  const scene::ItemPtr* item;
  const MarkerList::Part* part;  // Null for the item's own marker.
  glm::vec2 pixel;
  float opacity;
  bool selected, locked;
  bool modelled = false;  // Its model shows in place of its symbol, and `pixel` is above that.
};

// The markers of every layer, kept in step with the scene.
class Sightings {
 public:
  // The topmost first. Valid until the next call.
  const std::vector<Sighting>& find(const MarkerView& view, const GroundIndex& ground,
                                    const Picture& picture, MarkerArt& art);

 private:
  std::unordered_map<scene::Id, MarkerList> lists_;
  std::vector<Sighting> found_;
};

}  // namespace tellurion
