// Reads a window of a grid and interpolates in it.
#pragma once

#include "tiles/blend.h"
#include "tiles/cubic_rows.h"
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

  bool isBlank() const {
    return std::ranges::none_of(cells_.pixels, [](Pixel cell) { return isKnown(cell); });
  }

  // As interpolateRun, for `count` texels from the position `first`.
  std::uint32_t cubic(glm::dvec2 first, glm::dvec2 step, int count, Pixel* texels) const {
    return interpolateRun(cells_, {first - origin_, step, count}, texels);
  }

  // Its weight is the share of the position that has data.
  Float4 linear(glm::dvec2 position) const {
    const auto [x, y, right, down] = split(inside(position));
    const auto at = [&, left = x, top = y](int dx, int dy) {
      return blender_.blendOf(cells_.at(left + dx, top + dy));
    };
    return bilinear(at, right, down) * shape_.share(position);
  }

  Pixel nearest(glm::dvec2 position) const {
    const auto [x, y, right, down] = split(inside(position) + 0.5);
    return blender_.pixelOf(blender_.blendOf(cells_.at(x, y)));
  }

 private:
  struct Between {
    int x, y;  // The cell to the top left.
    float right, down;
  };

  CellWindow(const ReducedGrid& shape, Window window)
      : shape_(shape),
        window_(window),
        origin_(window.x + 0.5, window.y + 0.5),
        cells_(window.width, window.height, unknown()) {}

  static Pixel unknown() {
    if constexpr (kIsHeight<Pixel>) return kVoidHeight;
    return {};
  }

  void store(const GridWindow<Pixel>& read, Window part) {
    if (read.fidelity == Fidelity::kDraft) fidelity_ = Fidelity::kDraft;
    copyPixels(read.cells, {0, 0, part.width, part.height}, cells_, part.x - window_.x,
               part.y - window_.y);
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
  glm::dvec2 origin_;    // The centre of the first cell.
  Raster<Pixel> cells_;  // Unknown outside the grid.
  Fidelity fidelity_ = Fidelity::kExact;
  Blender<Pixel> blender_;
};

}  // namespace tellurion
