#pragma once

#include <memory>
#include <vector>

#include "analysis/ground.h"

namespace tellurion {

// A window of heights within a larger array.
struct HeightRows {
  Window window;
  float* first;
  std::size_t stride;

  // Rows and cells are those of the grid. A row starts at the window's left.
  std::span<float> row(int y) const {
    return {first + static_cast<std::size_t>(y - window.y) * stride,
            static_cast<std::size_t>(window.width)};
  }
  float& at(int x, int y) const { return row(y)[x - window.x]; }
  HeightRows part(Window inner) const { return {inner, &at(inner.x, inner.y), stride}; }
};

// A grid as it is met around one place: maybe reduced, without an end, and without a seam there if
// it wraps around the Earth.
class GridView {
 public:
  // Halved for as long as its cells stay no wider than `widestMetres`.
  GridView(std::shared_ptr<const HeightField> grid, LatLon anchor, double widestMetres = 0);

  int reduction() const { return reduction_; }
  double cellMetres() const;
  Window extent() const;

  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const;
  std::vector<glm::dvec2> cellsOf(std::span<const LatLon> places) const;
  std::vector<LatLon> placesOf(std::span<const glm::dvec2> cells) const;

  // Past the grid, and in its voids, the heights are NaN.
  [[nodiscard]] Result<> read(const HeightRows& into, const std::stop_token& stop) const;

 private:
  std::shared_ptr<const HeightField> grid_;
  LatLon anchor_;
  int reduction_ = 0;
  glm::ivec2 size_;
  double anchorColumn_ = 0;
};

}  // namespace tellurion
