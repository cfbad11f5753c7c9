#pragma once

#include <span>

#include "geo/ellipsoid.h"

namespace tellurion {

// Of the smaller side of a loop of geodesics.
double enclosedSquareMetres(std::span<const LatLon> loop, const Ellipsoid& on = kWgs84);

}  // namespace tellurion
