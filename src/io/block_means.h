#pragma once

#include <algorithm>
#include <cmath>

#include "tiles/grid.h"

namespace tellurion {

// A window of a reduced grid of heights, gathered from the grid's own cells.
class BlockMeans {
 public:
  BlockMeans(Window window, int reduction)
      : window_(window), reduction_(reduction), sums_(window.width, window.height, glm::dvec2(0)) {}

  // The cells that it needs.
  Window unreduced(const GridLayout& layout) const {
    const auto edge = [&](std::int64_t cell, int side) {
      return static_cast<int>(std::min<std::int64_t>(cell << reduction_, side));
    };
    const int x = edge(window_.x, layout.width), y = edge(window_.y, layout.height);
    return {x, y, edge(window_.x + window_.width, layout.width) - x,
            edge(window_.y + window_.height, layout.height) - y};
  }

  // Takes in `part` of the cells that fill `place`.
  void add(const Raster<float>& cells, Window place, Window part) {
    for (int y = part.y; y < part.y + part.height; ++y) {
      for (int x = part.x; x < part.x + part.width; ++x) {
        const float height = cells.at(x - place.x, y - place.y);
        if (!std::isfinite(height)) continue;
        sums_.at((x >> reduction_) - window_.x, (y >> reduction_) - window_.y) +=
            glm::dvec2(height, 1);
      }
    }
  }

  Raster<float> means() const {
    Raster<float> cells(window_.width, window_.height);
    std::ranges::transform(sums_.pixels, cells.pixels.begin(),
                           [](glm::dvec2 sum) { return static_cast<float>(sum.x / sum.y); });
    return cells;
  }

 private:
  Window window_;
  int reduction_;
  Raster<glm::dvec2> sums_;
};

}  // namespace tellurion
