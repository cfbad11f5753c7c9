#pragma once

#include "geo/ellipsoid.h"
#include "scene/item.h"

namespace tellurion::scene {

// The ground that a ring covers, in geodesic metres from its centre.
struct Footprint {
  explicit Footprint(const Ring& ring, const Ellipsoid& on = kWgs84);

  bool isWhole() const { return sweep >= 360; }
  bool spans(Degrees bearing) const;

  double inner, outer;
  double start, sweep;  // Degrees clockwise from north.
};

// The inverse of what Footprint makes of a range.
double rangeFor(const Ring& ring, double groundMetres, const Ellipsoid& on = kWgs84);

}  // namespace tellurion::scene
