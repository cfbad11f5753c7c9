// Areas that a line sweeps out. Where they overlap they are joined, and what they enclose is a
// hole.
#pragma once

#include "geo/ellipsoid.h"
#include "scene/item.h"

namespace tellurion::scene {

// All that lies within half of the width of the lines, to 0.1% of the width.
std::vector<Polygon> corridorAlong(const std::vector<Path>& lines, double widthMetres,
                                   const Ellipsoid& on = kWgs84);

// Each head is twice as wide as its shaft, and its tip is the end of the line.
std::vector<Polygon> arrowsAlong(const std::vector<Path>& lines, double widthMetres,
                                 const Ellipsoid& on = kWgs84);

}  // namespace tellurion::scene
