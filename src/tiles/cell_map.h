// Where a tile's texels lie in a grid.
#pragma once

#include <functional>

#include "geo/tile_key.h"
#include "tiles/grid.h"

namespace tellurion {

using Locate = std::function<void(std::span<const LatLon>, std::span<glm::dvec2>)>;

// A square of texels whose positions in cells are interpolated between four corners.
struct MapPiece {
  // Texels are counted from the piece's own first.
  glm::dvec2 at(int x, int y) const { return rowStart(y) + rowStep(y) * static_cast<double>(x); }
  glm::dvec2 rowStart(int y) const { return start + down * static_cast<double>(y); }
  glm::dvec2 rowStep(int y) const { return across + twist * static_cast<double>(y); }

  Window texels;  // At most 32 a side. Counted from the area's corner.
  glm::dvec2 start, across{}, down{}, twist{};
};

// The position of each texel's centre in cells, as Grid::locate gives it. Projecting is slow, so
// most are interpolated: to within a tenth of a cell or of a texel, whichever is larger. Texels
// that the projection does not reach have no piece.
std::vector<MapPiece> mapPieces(const TileKey& key, Window area, const Locate& locate);

// The same for each texel, with NaN where there is no piece.
using CellMap = Raster<glm::dvec2>;
CellMap mapTexels(const TileKey& key, Window area, const Locate& locate);

// The typical number of cells along a texel's side, or 0 if the pieces are too small to tell.
double cellsPerTexel(std::span<const MapPiece> pieces);

}  // namespace tellurion
