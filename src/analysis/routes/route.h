#pragma once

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
};

}  // namespace tellurion
