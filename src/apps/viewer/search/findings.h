// What the search box finds. It needs no window, and a worker calls it.
#pragma once

#include "base/result.h"
#include "places/gazetteer.h"
#include "scene/scene.h"

namespace tellurion::viewer {

struct Finding {
  enum class Kind : std::uint8_t { kPosition, kItem, kPlace };
  Kind kind;
  std::string name, detail;
  LatLon place;
  double rangeMetres = 0;  // Not of an item.
  scene::Id item;
};

// The best first: items of that name, coordinates, items whose names start so, places, other items.
// Fails as findPlaces does.
[[nodiscard]] Result<std::vector<Finding>> find(const std::string& text, LatLon near,
                                                const Gazetteer& places, const scene::Scene& scene,
                                                scene::Time time);

}  // namespace tellurion::viewer
