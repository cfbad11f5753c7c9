#pragma once

#include <array>
#include <cmath>

#include "geo/ellipsoid.h"
#include "geo/tiling.h"

namespace tellurion {

// The ellipsoid's normals at the corners of a tile's Cells × Cells cells. It equals upAt of
// placeInTile, but shares the trigonometry along a Mercator tile's rows and columns.
template <int Cells>
class TileLattice {
 public:
  explicit TileLattice(const TileKey& key) : key_(key) {
    if (key.face != Face::kMercator) return;
    const double step = std::ldexp(2 * std::numbers::pi, -static_cast<int>(key.level));
    for (int i = 0; i <= Cells; ++i) {
      const double along = static_cast<double>(i) / Cells;
      const double lon = (key.x + along) * step - std::numbers::pi;
      columns_[i] = {std::cos(lon), std::sin(lon)};
      // The cosine and sine of latitude are the sech and tanh of Mercator's y.
      const double e = std::exp(std::numbers::pi - (key.y + along) * step);
      rows_[i] = glm::dvec2(2 * e, e * e - 1) / (e * e + 1);
    }
  }

  glm::dvec3 up(int column, int row) const {
    if (key_.face != Face::kMercator) {
      return upAt(placeInTile(key_, glm::dvec2(column, row) / static_cast<double>(Cells)));
    }
    return {columns_[column] * rows_[row].x, rows_[row].y};
  }

 private:
  TileKey key_;
  std::array<glm::dvec2, Cells + 1> columns_{}, rows_{};
};

}  // namespace tellurion
