#pragma once

#include <algorithm>
#include <cstdint>

#include "tiles/footprint.h"

namespace tellurion {

inline double cellsIn(const Window& window) {
  return isEmpty(window) ? 0 : static_cast<double>(window.width) * window.height;
}

// The cells of the grid reduced 2^levels times that `window` touches.
inline Window coarser(const Window& window, int levels) {
  const auto down = [&](std::int64_t cell) { return static_cast<int>(cell >> levels); };
  const int x = down(window.x);
  const int y = down(window.y);
  return {x, y, down(window.x + window.width - 1) + 1 - x,
          down(window.y + window.height - 1) + 1 - y};
}

// The cells of `grid` that `window` was reduced from.
inline Window finer(const Window& window, int levels, const Window& grid) {
  const auto up = [&](std::int64_t cell, std::int64_t limit) {
    return static_cast<int>(std::min(cell << levels, limit));
  };
  const int x = up(window.x, grid.width);
  const int y = up(window.y, grid.height);
  return {x, y, up(window.x + window.width, grid.width) - x,
          up(window.y + window.height, grid.height) - y};
}

// Calls `visit` with each block that `window` touches, in rows, while it returns true.
template <class Visit>
bool forEachBlock(const Window& window, glm::ivec2 blockSize, Visit visit) {
  for (int y = window.y / blockSize.y; y <= (window.y + window.height - 1) / blockSize.y; ++y) {
    for (int x = window.x / blockSize.x; x <= (window.x + window.width - 1) / blockSize.x; ++x) {
      if (!visit(Window{x * blockSize.x, y * blockSize.y, blockSize.x, blockSize.y})) return false;
    }
  }
  return true;
}

}  // namespace tellurion
