// What the search box finds. It needs no window, and a worker calls it.
#pragma once

#include "base/result.h"
#include "navigation/stage.h"
#include "places/gazetteer.h"
#include "scene/scene.h"

namespace tellurion::viewer {

struct Finding {
  enum class Kind : std::uint8_t { kPosition, kItem, kPlace, kBody };
  Kind kind;
  std::string name, detail;
  LatLon place;
  double rangeMetres = 0;  // Not of an item. For a body, how far away it is.
  scene::Id item;
};

// The best first: items of that name, coordinates, the body of that name, items whose names start
// so, places, bodies whose names start so, other items. Fails as findPlaces does.
[[nodiscard]] Result<std::vector<Finding>> find(const std::string& text, LatLon near,
                                                const Gazetteer& places, const scene::Scene& scene,
                                                scene::Time time, const Stage& stage = {});

}  // namespace tellurion::viewer
