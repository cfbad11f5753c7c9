#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "geo/coordinates.h"

namespace tellurion {

struct Waypoint {
  LatLon place;
  StatedHeight height{0, Datum::kGround};
};

// Waypoints are joined by geodesics. Nothing joins one segment to the next, as where a GPS was off.
struct Route {
  std::string name;
  std::vector<std::vector<Waypoint>> segments;
  bool clamped = false;  // It lies on the ground, and its heights are only kept, as a walk's are.

  bool hasHeights() const {
    return std::ranges::any_of(segments, [](const std::vector<Waypoint>& segment) {
      return std::ranges::any_of(
          segment, [](const Waypoint& one) { return one.height != Waypoint().height; });
    });
  }
};

}  // namespace tellurion
