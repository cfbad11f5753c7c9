// Reads a window of a grid and interpolates in it.
#pragma once

#include <cstring>

#include "tiles/blend.h"
#include "tiles/cubic.h"
#include "tiles/footprint.h"

namespace tellurion {

// A grid's shape when it is reduced 2^reduction times.
struct ReducedGrid {
  ReducedGrid(const GridLayout& layout, int reducedBy)
      : reduction(reducedBy),
        scale(std::ldexp(1.0, -reducedBy)),
        width(layout.width * scale),
        height(layout.height * scale),
        wraps(layout.wrapsAround),
        closed(wraps && layout.bounds.south < -89.999 && layout.bounds.north > 89.999) {}

  int columns() const { return static_cast<int>(std::ceil(width)); }
  int rows() const { return static_cast<int>(std::ceil(height)); }

  // Whether a box of one cell around the position touches the grid. False for NaN.
  bool reaches(glm::dvec2 at) const {
    return at.y > -0.5 && at.y < height + 0.5 &&
           (wraps ? std::isfinite(at.x) : at.x > -0.5 && at.x < width + 0.5);
  }

  // The share of that box inside the grid.
  float share(glm::dvec2 at) const {
    const auto along = [](double position, double size) {
      return std::min(position + 0.5, size) - std::max(position - 0.5, 0.0);
    };
    return static_cast<float>((wraps ? 1 : along(at.x, width)) *
                              (closed ? 1 : along(at.y, height)));
  }

  int reduction;
  double scale;          // From the grid's own cells to these.
  double width, height;  // The last column and row may be partial.
  bool wraps;
  bool closed;  // Covers the globe: has no edge at all.
};

template <class Pixel>
class CellWindow {
 public:
  // The cells that interpolation needs for positions from `low` to `high`.
  static Window around(glm::dvec2 low, glm::dvec2 high) {
    const auto cell = [](double position) { return static_cast<int>(std::floor(position - 0.5)); };
    return {cell(low.x) - 1, cell(low.y) - 1, cell(high.x) - cell(low.x) + 5,
            cell(high.y) - cell(low.y) + 5};
  }

  // `window` may reach outside the grid.
  static Result<CellWindow> read(const Grid<Pixel>& grid, const ReducedGrid& shape, Window window,
                                 Fidelity fidelity, const std::stop_token& stop) {
    CellWindow result(shape, window);
    const int columns = shape.columns();
    // Past this reduction a grid stays one cell.
    const int longerSide = std::max(grid.layout().width, grid.layout().height);
    const int reduction =
        std::min(shape.reduction, static_cast<int>(std::ceil(std::log2(longerSide))));
    const int firstTurn = shape.wraps ? static_cast<int>(std::floor(1.0 * window.x / columns)) : 0;
    for (int left = firstTurn * columns; left < window.x + window.width; left += columns) {
      const Window part = intersection(window, {left, 0, columns, shape.rows()});
      if (!isEmpty(part)) {
        const Result<GridWindow<Pixel>> cells =
            grid.read({part.x - left, part.y, part.width, part.height}, reduction, fidelity, stop);
        if (!cells) return failure(cells);
        result.store(*cells, part);
      }
      if (!shape.wraps) break;
    }
    return result;
  }

  Fidelity fidelity() const { return fidelity_; }

  // Bilinear interpolation would show the grid in a hillshade. This stays within the range of the
  // four nearest cells, so that cliffs do not ring. Fails beside a void or an edge.
  bool cubic(glm::dvec2 position, Pixel& result) const {
    const auto [x, y, right, down] = split(position);
    const Cell* first = &cells_.at(x - 1, y - 1);
    const std::ptrdiff_t stride = cells_.width;
    if constexpr (kIsHeight<Pixel>) {
      std::array<Float4, 4> rows;
      for (int j = 0; j < 4; ++j) std::memcpy(&rows[j], first + j * stride, sizeof(Float4));
      const Float4 all = (rows[0] + rows[1]) + (rows[2] + rows[3]);
      const Float4 row = monotoneCubic(rows[0], rows[1], rows[2], rows[3], down);
      result = monotoneCubic(row[0], row[1], row[2], row[3], right);
      return isKnown((all[0] + all[1]) + (all[2] + all[3]));
    } else {
      const Float4 across = catmullRomWeights(right), along = catmullRomWeights(down);
      Float4 sum{};
      for (int j = 0; j < 4; ++j) {
        const Cell* row = first + j * stride;
        sum += (row[0] * across[0] + row[1] * across[1] + row[2] * across[2] + row[3] * across[3]) *
               along[j];
      }
      if (std::isnan(sum[3])) return false;
      const Cell *top = first + stride + 1, *bottom = top + stride;
      sum = greater(sum, lesser(lesser(top[0], top[1]), lesser(bottom[0], bottom[1])));
      sum = lesser(sum, greater(greater(top[0], top[1]), greater(bottom[0], bottom[1])));
      result = blender_.pixelOf(sum);
      return true;
    }
  }

  // Its weight is the share of the position that has data.
  Float4 linear(glm::dvec2 position) const {
    const auto [x, y, right, down] = split(inside(position));
    const auto at = [&, left = x, top = y](int dx, int dy) {
      return blendOf(cells_.at(left + dx, top + dy));
    };
    return bilinear(at, right, down) * shape_.share(position);
  }

  Pixel nearest(glm::dvec2 position) const {
    const auto [x, y, right, down] = split(inside(position) + 0.5);
    return blender_.pixelOf(blendOf(cells_.at(x, y)));
  }

 private:
  // NaN outside the grid.
  using Cell = std::conditional_t<kIsHeight<Pixel>, float, Float4>;

  struct Between {
    int x, y;  // The cell to the top left.
    float right, down;
  };

  CellWindow(const ReducedGrid& shape, Window window)
      : shape_(shape),
        window_(window),
        origin_(window.x + 0.5, window.y + 0.5),
        cells_(window.width, window.height, Cell{} + kVoidHeight) {}

  void store(const GridWindow<Pixel>& read, Window part) {
    if (read.fidelity == Fidelity::kDraft) fidelity_ = Fidelity::kDraft;
    for (int y = 0; y < part.height; ++y) {
      Cell* row = &cells_.at(part.x - window_.x, part.y - window_.y + y);
      if constexpr (kIsHeight<Pixel>) {
        std::ranges::copy(read.cells.row(y), row);
      } else {
        std::ranges::transform(read.cells.row(y), row,
                               [&](Rgba colour) { return blender_.blendOf(colour); });
      }
    }
  }

  Float4 blendOf(Cell cell) const {
    if constexpr (kIsHeight<Pixel>) {
      return blender_.blendOf(cell);
    } else {
      return std::isnan(cell[3]) ? Float4{} : cell;
    }
  }

  // No farther out than the centres of the outermost cells.
  glm::dvec2 inside(glm::dvec2 position) const {
    return {shape_.wraps ? position.x : std::clamp(position.x, 0.5, shape_.columns() - 0.5),
            std::clamp(position.y, 0.5, shape_.rows() - 0.5)};
  }

  Between split(glm::dvec2 position) const {
    const glm::dvec2 local = position - origin_;
    const int x = static_cast<int>(local.x), y = static_cast<int>(local.y);
    return {x, y, static_cast<float>(local.x - x), static_cast<float>(local.y - y)};
  }

  ReducedGrid shape_;
  Window window_;
  glm::dvec2 origin_;  // The centre of the first cell.
  Raster<Cell> cells_;
  Fidelity fidelity_ = Fidelity::kExact;
  Blender<Pixel> blender_;
};

}  // namespace tellurion
