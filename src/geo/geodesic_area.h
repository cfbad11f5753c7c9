#pragma once

#include <span>

#include "geo/coordinates.h"

namespace tellurion {

// Of the smaller side of a loop of geodesics on WGS84.
double enclosedSquareMetres(std::span<const LatLon> loop);

}  // namespace tellurion
