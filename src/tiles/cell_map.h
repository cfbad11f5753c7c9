// Where a tile's texels lie in a grid.
#pragma once

#include <functional>

#include "geo/tile_key.h"
#include "tiles/grid.h"

namespace tellurion {

using Locate = std::function<void(std::span<const LatLon>, std::span<glm::dvec2>)>;

// The position of each texel's centre in cells, as Grid::locate gives it. Projecting is slow, so
// most are interpolated: to within a tenth of a cell or of a texel, whichever is larger.
using CellMap = Raster<glm::dvec2>;
CellMap mapTexels(const TileKey& key, Window area, const Locate& locate);

// The typical number of cells along a texel's side, or 0 if the map is too small to tell.
double cellsPerTexel(const CellMap& map);

}  // namespace tellurion
