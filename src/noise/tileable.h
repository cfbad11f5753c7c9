// Textures of simplex noise that repeat without a seam. Octaves::frequency is the number of units
// across the texture, and need not be whole. Values lie between −1 and 1, with x running fastest.
#pragma once

#include "noise/simplex.h"

namespace tellurion::noise {

std::vector<float> tileableSquare(const Octaves& octaves, int side);
std::vector<float> tileableCube(const Octaves& octaves, int side);

}  // namespace tellurion::noise
