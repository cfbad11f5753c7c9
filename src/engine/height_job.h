#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/world.h"

namespace tellurion {

struct PointHeight {
  LatLon place;
  std::optional<GroundSample> ground;  // Nothing in a void that no other input covers.
  EllipsoidHeight aboveEllipsoid;      // Of `ground`.
};

// In the order of `places`.
[[nodiscard]] Result<std::vector<PointHeight>> heightsAt(const World& world,
                                                         std::span<const LatLon> places);

}  // namespace tellurion
