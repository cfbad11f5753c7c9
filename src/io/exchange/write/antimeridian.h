// Figures for programs that take longitude and latitude for a plane, as RFC 7946 asks. Edges must
// be short enough to be straight on it.
#pragma once

#include "io/exchange/feature.h"

namespace tellurion {

// Says whether anything was cut. Areas that circle a pole are closed over it, outer loops run
// anticlockwise, and holes clockwise.
bool cutAtAntimeridian(Geometry& geometry);

// The same for an area of any size, whose loops all have it on their left.
std::vector<scene::Polygon> cutLeftOfLoops(scene::Polygon area);

}  // namespace tellurion
