// The ground under a route, and the route's height over it.
#pragma once

#include <optional>

#include "analysis/profile.h"
#include "analysis/routes/route.h"
#include "geo/geoid.h"

namespace tellurion {

// Heights are above sea level, and NaN where they are unknown.
struct RoutePoint {
  double metresAlong;  // Without the gaps between segments.
  LatLon place;
  double ground, path;
  bool followsGround = false;  // From the point before.

  double clearanceMetres() const { return path - ground; }
};

struct RouteProfile {
  // At each waypoint, at even steps between, and at each top and bottom of the ground. A list for
  // each segment of the route.
  std::vector<std::vector<RoutePoint>> segments;
  double metres = 0, unknownMetres = 0;
  // Exact, over the known ground: its extremes, and where the path is least above it.
  std::optional<RoutePoint> lowest, highest, tightest;
};

// Between two heights above the ground the path follows the ground, and between two above the
// ellipsoid it follows that. Otherwise its height above sea level changes evenly. It takes the
// route's heights even if it is clamped.
[[nodiscard]] Result<RouteProfile> profileOfRoute(const Ground& ground, const Geoid& geoid,
                                                  const Route& route, double stepMetres,
                                                  const std::stop_token& stop = {});

}  // namespace tellurion
