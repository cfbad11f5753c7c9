#pragma once

#include "geo/tile_key.h"
#include "render/caption.h"
#include "render/grids/grid_spacing.h"

namespace tellurion {

// The labels that lie in a tile. They form a ladder, as on the face of a printed map: each line is
// numbered in every `stride`th square, and at every other crossing of two rungs, the zone or square
// is named.
std::vector<Caption> gridLabelsIn(const TileKey& key, const GridSpacing& spacing, int stride);

// "47°15′N", to the last part that is not zero.
std::string degreesText(double degrees, const char* positive, const char* negative);

}  // namespace tellurion
