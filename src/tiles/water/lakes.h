#pragma once

#include <functional>

#include "tiles/tile_provider.h"

namespace tellurion {

inline constexpr float kNoLake = -1e9F;
inline constexpr float kCoarsestLakeTexelMetres = 700;

// Each is asked only if the tile has level ground.
struct LakeClues {
  std::function<const LandCover&()> cover;
  // The level of the lake that a coarser tile found at a texel, if any.
  std::function<float(int x, int y)> levelAround;
};

// The level of the lake at each texel, or kNoLake. Empty if there is none.
//
// Surveys show a lake as dead level ground, but so they do a playing field, a salt pan, a terrace
// of rounded heights and padding. So it must also be a lake on the built-in map, or else lie in a
// green country with banks that rise on all sides.
Raster<float> findLakes(const ElevationTile& tile, float texelMetres, const LakeClues& clues);

}  // namespace tellurion
