#pragma once

#include "geo/coordinates.h"

namespace tellurion {

// A box in degrees. `west` is in [-180, 180) and `east` in [west, west + 360], so `east` exceeds
// 180 where the box crosses the antimeridian.
struct Bounds {
  double west = -180, south = -90, east = 180, north = 90;

  // Takes longitudes in any range; `east` below `west` means across the antimeridian.
  static Bounds between(double west, double south, double east, double north);

  bool contains(LatLon place) const;
  bool intersects(const Bounds& other) const;
  LatLon centre() const;
  bool operator==(const Bounds&) const = default;
};

// The narrowest box around both.
Bounds united(const Bounds& a, const Bounds& b);

}  // namespace tellurion
