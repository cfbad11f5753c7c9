#pragma once

#include "vector/geometry.h"

namespace tellurion {

// The sea within `box`, as outer rings and then islands. OSM maps no sea, only pieces of coast that
// have it on their right. A coast that stops short of the box's edge is led straight there.
std::vector<Path> seaOf(std::vector<Path> coasts, const Envelope& box);

}  // namespace tellurion
