#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "analysis/ground.h"

namespace tellurion {

// A smooth function of a grid's cells, interpolated between every so many of them. The nodes are
// aligned to the grid, so that a cell's value does not depend on the window.
template <class Value>
class Lattice {
 public:
  // Nodes lie up to `cellsApart` apart. `valuesAt` maps a vector of cells' centres to one of
  // values.
  template <class ValuesAt>
  Lattice(Window window, double cellsApart, ValuesAt valuesAt)
      : shift_(std::countr_zero(
            std::bit_floor(static_cast<unsigned>(std::clamp(cellsApart, 1.0, 4096.0))))),
        first_(window.x >> shift_, window.y >> shift_),
        columns_(((window.x + window.width - 1) >> shift_) - first_.x + 2) {
    std::vector<glm::dvec2> centres;
    for (int y = first_.y; y <= ((window.y + window.height - 1) >> shift_) + 1; ++y) {
      for (int x = first_.x; x < first_.x + columns_; ++x) {
        centres.push_back(glm::dvec2(x, y) * static_cast<double>(1 << shift_) + 0.5);
      }
    }
    nodes_ = valuesAt(centres);
  }

  const std::vector<Value>& nodes() const { return nodes_; }

  Value at(int x, int y) const {
    const Value* top = &nodes_[static_cast<std::size_t>((y >> shift_) - first_.y) * columns_ +
                               ((x >> shift_) - first_.x)];
    const Value* bottom = top + columns_;
    const int within = (1 << shift_) - 1;
    const glm::dvec2 t = glm::dvec2(x & within, y & within) * share_;
    return (top[0] + (top[1] - top[0]) * t.x) * (1 - t.y) +
           (bottom[0] + (bottom[1] - bottom[0]) * t.x) * t.y;
  }

 private:
  int shift_;
  double share_ = 1.0 / (1 << shift_);
  glm::ivec2 first_;
  int columns_;
  std::vector<Value> nodes_;
};

}  // namespace tellurion
