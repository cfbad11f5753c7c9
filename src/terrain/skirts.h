// Skirts are made only as deep as the gaps that they close, since hidden skirts cost fill rate.
#pragma once

#include <span>

#include "terrain/drawn_tile.h"

namespace tellurion {

EdgeHeights edgeHeights(const TileKey& key, const TileMesh& mesh, const HeightTile& heights);

// Sets each tile's skirt to reach below all of its neighbours' edges.
void fitSkirts(std::span<DrawnTile> tiles, double exaggeration, const Ellipsoid& ellipsoid);

}  // namespace tellurion
