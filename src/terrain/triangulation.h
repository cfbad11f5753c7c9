// Triangulates a tile's 65 × 65 grid by splitting right triangles along their longest edge, only
// where the ground departs from them (Evans, Kirkpatrick and Townsend, "Right-triangulated
// irregular networks", 2001).
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "terrain/height_tile.h"

namespace tellurion {

inline constexpr int kGridCells = 64;
inline constexpr int kGridSide = kGridCells + 1;
inline constexpr int kGridPoints = kGridSide * kGridSide;
inline constexpr int kFullGridSplits = 12;

// Row by row from the top left.
using GridValues = std::array<float, kGridPoints>;

// The heights at the grid of `key`, which is at or below the tile.
GridValues gridHeights(const HeightTile& tile, const TileKey& key);

// For each point, the most that any grid point strays from the triangles if it is left out. These
// are measured over whole triangles, not only at midpoints, so they are true bounds.
GridValues splitErrors(const GridValues& heights);

// How finely to triangulate.
struct MeshDetail {
  float toleranceMetres;  // Vertical, at true scale.
  int minSplits;          // Every triangle is halved this often, however flat.

  bool operator==(const MeshDetail&) const = default;
};

// Grid points in threes, anticlockwise from above, with no T-junctions.
std::vector<std::uint16_t> triangulate(const GridValues& errors, MeshDetail detail);

}  // namespace tellurion
