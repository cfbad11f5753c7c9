#include "tiles/water/basins.h"

#include <algorithm>

namespace tellurion {
namespace {

constexpr int kHighest = 9000;
constexpr std::int16_t kUnreached = -1;
// A cell is the mean of some 80 km², so a valley may cut this far below it,
constexpr int kDeepestValley = 400;
// and a hollow shallower than this may be no more than a river's gorge that the cells have closed.
constexpr int kShallowestBasin = 12;

template <class Visit>
void around(const Raster<std::int16_t>& grid, int x, int y, Visit visit) {
  for (int row = std::max(y - 1, 0); row <= std::min(y + 1, grid.height - 1); ++row) {
    for (const int column : {x == 0 ? grid.width - 1 : x - 1, x, x + 1 == grid.width ? 0 : x + 1}) {
      visit(column, row);
    }
  }
}

// The level at which the sea first reaches each cell: a priority flood, by whole metres.
Raster<std::int16_t> spillLevels(const Raster<float>& heights) {
  Raster<std::int16_t> spills(heights.width, heights.height, kUnreached);
  std::vector<std::vector<int>> waiting(kHighest + 1);
  const auto spillFrom = [&](int x, int y, int level) {
    around(spills, x, y, [&](int column, int row) {
      if (spills.at(column, row) != kUnreached) return;
      const int reached = std::clamp(static_cast<int>(heights.at(column, row)), level, kHighest);
      spills.at(column, row) = static_cast<std::int16_t>(reached);
      waiting[reached].push_back(row * spills.width + column);
    });
  };
  waiting[0].push_back(
      static_cast<int>(std::ranges::min_element(heights.pixels) - heights.pixels.begin()));
  for (int level = 0; level <= kHighest; ++level) {
    while (!waiting[level].empty()) {
      const int cell = waiting[level].back();
      waiting[level].pop_back();
      spillFrom(cell % spills.width, cell / spills.width, level);
    }
  }
  return spills;
}

}  // namespace

Basins::Basins(const Raster<float>& heights) : barriers_(heights.width, heights.height, 0) {
  const Raster<std::int16_t> spills = spillLevels(heights);
  for (int y = 0; y < spills.height; ++y) {
    for (int x = 0; x < spills.width; ++x) {
      const std::int16_t spill = spills.at(x, y);
      if (spill <= 0) continue;
      const auto raise = [&](int column, int row, int level) {
        std::int16_t& barrier = barriers_.at(column, row);
        barrier = static_cast<std::int16_t>(std::max<int>(barrier, level));
      };
      raise(x, y, spill - kDeepestValley);
      if (spill - static_cast<int>(heights.at(x, y)) < kShallowestBasin) continue;
      around(spills, x, y, [&](int column, int row) { raise(column, row, spill); });
    }
  }
}

}  // namespace tellurion
