#pragma once

#include <algorithm>
#include <cstdint>

#include "tiles/grid.h"

namespace tellurion {

// Its width or height is 0 if they do not meet.
inline Window overlap(const Window& a, const Window& b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  return {x, y, std::max(0, std::min(a.x + a.width, b.x + b.width) - x),
          std::max(0, std::min(a.y + a.height, b.y + b.height) - y)};
}

inline double cellsIn(const Window& window) {
  return static_cast<double>(window.width) * window.height;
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
