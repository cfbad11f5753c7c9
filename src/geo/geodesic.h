// Shortest paths on WGS84, good to 15 nm (Karney, "Algorithms for geodesics", 2013).
#pragma once

#include "geo/coordinates.h"

namespace tellurion {

struct Course {
  double metres;
  Degrees bearing;  // At the start, clockwise from true north, -180 to 180.
};

Course courseBetween(LatLon from, LatLon to);
LatLon destination(LatLon from, Course course);

}  // namespace tellurion
