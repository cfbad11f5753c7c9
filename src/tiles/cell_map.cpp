#include "tiles/cell_map.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include "geo/tiling.h"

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

void interpolate(Block at, glm::ivec2 corner, int size, CellMap& map) {
  const int half = size / 2;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const glm::ivec2 side(quarter & 1, quarter >> 1), first = corner + side * half;
    const glm::dvec2* points = &at[side.x + 3 * side.y];
    const int columns = std::min(half, map.width - first.x);
    const int rows = columns > 0 ? std::min(half, map.height - first.y) : 0;
    for (int y = 0; y < rows; ++y) {
      glm::dvec2* row = &map.at(first.x, first.y + y);
      if (half == 1) {  // Exact, whatever the neighbours are.
        row[0] = points[0];
        continue;
      }
      const double down = static_cast<double>(y) / half;
      const glm::dvec2 left = points[0] + (points[3] - points[0]) * down;
      const glm::dvec2 right = points[1] + (points[4] - points[1]) * down;
      const glm::dvec2 step = (right - left) / static_cast<double>(half);
      for (int x = 0; x < columns; ++x) row[x] = left + step * static_cast<double>(x);
    }
  }
}

}  // namespace

CellMap mapTexels(const TileKey& key, Window area, const Locate& locate) {
  CellMap map(area.width, area.height, glm::dvec2(NAN));
  int size = kLargestBlock;
  while (size > 2 && size >= 2 * std::max(area.width, area.height)) size /= 2;

  std::vector<glm::ivec2> corners;
  for (int y = 0; y < area.height; y += size) {
    for (int x = 0; x < area.width; x += size) corners.emplace_back(x, y);
  }
  for (; !corners.empty(); size /= 2) {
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
        interpolate(block, corners[i], size, map);
      } else if (size > kUnreachedBlock || std::ranges::any_of(block, isReached)) {
        for (int quarter = 0; quarter < 4; ++quarter) {
          const glm::ivec2 next = corners[i] + glm::ivec2(quarter & 1, quarter >> 1) * half;
          if (next.x < area.width && next.y < area.height) unsettled.push_back(next);
        }
      }
    }
    corners = std::move(unsettled);
  }
  return map;
}

double cellsPerTexel(const CellMap& map) {
  constexpr int kSamples = 7;
  if (map.width < 2 || map.height < 2) return 0;
  std::vector<double> scales;
  for (int sample = 0; sample < kSamples * kSamples; ++sample) {
    const int x = (map.width - 2) * (sample % kSamples) / (kSamples - 1);
    const int y = (map.height - 2) * (sample / kSamples) / (kSamples - 1);
    const glm::dvec2 across = map.at(x + 1, y) - map.at(x, y);
    const glm::dvec2 down = map.at(x, y + 1) - map.at(x, y);
    if (!isReached(across + down)) continue;
    // Near a pole a geographic grid has many more columns than detail, so its rows decide.
    const double columns = std::hypot(across.x, down.x), rows = std::hypot(across.y, down.y);
    scales.push_back(std::min(std::sqrt(columns * rows), 1.4 * std::min(columns, rows)));
  }
  if (scales.empty()) return 0;
  // The median ignores jumps.
  const auto middle = scales.begin() + std::ssize(scales) / 2;
  std::ranges::nth_element(scales, middle);
  return *middle;
}

}  // namespace tellurion
