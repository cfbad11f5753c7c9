#include "tiles/cell_map.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include "geo/tiling.h"
#include "tiles/footprint.h"

namespace tellurion {
namespace {

constexpr int kLargestBlock = 64;
// A block that the projection does not reach at any of its nine points is given up at this size.
constexpr int kUnreachedBlock = 8;
// For a block's midpoints, against its corners. They are then used too, which halves the error at
// a crease and quarters it elsewhere.
constexpr double kToleranceCells = 0.12;

// A square of texels, known at 3 × 3 points. The last row and column belong to the next blocks.
using Block = std::span<const glm::dvec2, 9>;

bool isReached(glm::dvec2 cell) {
  return std::isfinite(cell.x + cell.y);
}

bool isNearlyLinear(Block at, int size) {
  const double shorterSide = std::min(glm::distance(at[0], at[2]), glm::distance(at[0], at[6]));
  const double tolerance = kToleranceCells * std::max(1.0, shorterSide / size);
  const auto liesBetween = [&](int middle, int a, int b) {
    return glm::distance(at[middle], (at[a] + at[b]) / 2.0) <= tolerance;
  };
  return liesBetween(1, 0, 2) && liesBetween(7, 6, 8) && liesBetween(3, 0, 6) &&
         liesBetween(5, 2, 8) && liesBetween(4, 1, 7);
}

// Those of a square that lie in the area.
Window texelsOf(glm::ivec2 corner, int size, Window area) {
  return intersection({corner.x, corner.y, size, size}, {0, 0, area.width, area.height});
}

void addQuarters(Block at, glm::ivec2 corner, int size, Window area,
                 std::vector<MapPiece>& pieces) {
  const int half = size / 2;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const glm::ivec2 side(quarter & 1, quarter >> 1), first = corner + side * half;
    const glm::dvec2* points = &at[side.x + 3 * side.y];
    MapPiece piece{texelsOf(first, half, area), points[0]};
    if (isEmpty(piece.texels) || !isReached(piece.start)) continue;
    if (half > 1) {  // A single texel is exact, whatever its neighbours are.
      const double steps = half;
      piece.across = (points[1] - points[0]) / steps;
      piece.down = (points[3] - points[0]) / steps;
      piece.twist = (points[4] - points[3] - points[1] + points[0]) / (steps * steps);
    }
    const glm::ivec2 cut = glm::ivec2(piece.texels.x, piece.texels.y) - first;
    pieces.push_back({piece.texels, piece.at(cut.x, cut.y), piece.rowStep(cut.y),
                      piece.down + piece.twist * static_cast<double>(cut.x), piece.twist});
  }
}

}  // namespace

std::vector<MapPiece> mapPieces(const TileKey& key, Window area, const Locate& locate) {
  std::vector<MapPiece> pieces;
  // Blocks are aligned to the tile, so that a texel's position does not depend on the area.
  const auto first = [](int from) { return (from & -kLargestBlock) - from; };
  std::vector<glm::ivec2> corners;
  for (int y = first(area.y); y < area.height; y += kLargestBlock) {
    for (int x = first(area.x); x < area.width; x += kLargestBlock) corners.emplace_back(x, y);
  }
  for (int size = kLargestBlock; !corners.empty(); size /= 2) {
    const int half = size / 2;
    std::vector<LatLon> places;
    for (const glm::ivec2 corner : corners) {
      for (int point = 0; point < 9; ++point) {
        const glm::dvec2 texel(corner + glm::ivec2(area.x, area.y) +
                               glm::ivec2(point % 3, point / 3) * half);
        places.push_back(placeInTile(key, (texel + 0.5) / double{kTileSize}));
      }
    }
    std::vector<glm::dvec2> cells(places.size());
    locate(places, cells);

    std::vector<glm::ivec2> unsettled;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Block block(&cells[9 * i], 9);
      if (half == 1 || isNearlyLinear(block, size)) {
        addQuarters(block, corners[i], size, area, pieces);
      } else if (size > kUnreachedBlock || std::ranges::any_of(block, isReached)) {
        for (int quarter = 0; quarter < 4; ++quarter) {
          const glm::ivec2 next = corners[i] + glm::ivec2(quarter & 1, quarter >> 1) * half;
          if (!isEmpty(texelsOf(next, half, area))) unsettled.push_back(next);
        }
      }
    }
    corners = std::move(unsettled);
  }
  return pieces;
}

CellMap mapTexels(const TileKey& key, Window area, const Locate& locate) {
  CellMap map(area.width, area.height, glm::dvec2(NAN));
  for (const MapPiece& piece : mapPieces(key, area, locate)) {
    const auto [left, top, width, height] = piece.texels;
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) map.at(left + x, top + y) = piece.at(x, y);
    }
  }
  return map;
}

double cellsPerTexel(std::span<const MapPiece> pieces) {
  std::vector<std::pair<double, int>> scales;  // With their numbers of texels.
  int texels = 0;
  for (const MapPiece& piece : pieces) {
    // Near a pole a geographic grid has many more columns than detail, so its rows decide.
    const double columns = glm::length(glm::dvec2(piece.across.x, piece.down.x));
    const double rows = glm::length(glm::dvec2(piece.across.y, piece.down.y));
    if (columns + rows == 0) continue;
    scales.emplace_back(std::min(std::sqrt(columns * rows), 1.4 * std::min(columns, rows)),
                        piece.texels.width * piece.texels.height);
    texels += scales.back().second;
  }
  std::ranges::sort(scales);
  for (const auto& [scale, count] : scales) {
    texels -= 2 * count;
    if (texels <= 0) return scale;  // The median.
  }
  return 0;
}

}  // namespace tellurion
