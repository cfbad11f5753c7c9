// Shortest paths on an ellipsoid, good to 15 nm on WGS84 (Karney, "Algorithms for geodesics",
// 2013).
#pragma once

#include "geo/ellipsoid.h"

namespace tellurion {

struct Course {
  double metres;
  Degrees bearing;  // At the start, clockwise from true north, -180 to 180.
};

Course courseBetween(LatLon from, LatLon to, const Ellipsoid& on = kWgs84);
LatLon destination(LatLon from, Course course, const Ellipsoid& on = kWgs84);

}  // namespace tellurion
