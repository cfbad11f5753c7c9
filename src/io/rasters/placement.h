#pragma once

#include <memory>
#include <span>
#include <vector>

#include "io/rasters/crs.h"
#include "io/rasters/raster_file.h"
#include "tiles/grid.h"

namespace tellurion {

inline glm::dvec2 applied(const Affine& a, glm::dvec2 point) {
  return {a[0] + a[1] * point.x + a[2] * point.y, a[3] + a[4] * point.x + a[5] * point.y};
}

// Nothing if the cells have no area.
std::optional<Affine> inverted(Affine affine);

// Where a grid's cells lie on the Earth. Any thread may call it.
class Placement {
 public:
  // A grid of `size` on the lattice of `file`, whose own corner is at the cell `corner`.
  [[nodiscard]] static Result<Placement> create(const RasterFile& file, glm::ivec2 corner,
                                                glm::ivec2 size, std::shared_ptr<const Crs> crs);

  const GridLayout& layout() const { return layout_; }
  GridMapping mapping() const;
  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const;
  // NaN where the map has no place.
  std::vector<LatLon> placesOf(std::vector<glm::dvec2> cells) const;

 private:
  void convert(bool toCells, std::span<glm::dvec2> points) const;
  bool measureCells();
  void measureBounds();

  std::shared_ptr<const Crs> crs_;
  Affine mapFromCell_{}, cellFromMap_{};
  std::shared_ptr<void> polynomial_;  // In place of those two, for control points.
  std::vector<ControlPoint> controlPoints_;
  double middleX_ = 0;  // On the map.
  GridLayout layout_;
};

}  // namespace tellurion
