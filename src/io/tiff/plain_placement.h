#pragma once

#include "io/grid_mapping.h"
#include "io/tiff/tiff_file.h"

namespace tellurion {

// Where a GeoTIFF lies, if it is north up in a system that needs no PROJ.
class PlainPlacement {
 public:
  static std::optional<PlainPlacement> of(const TiffFile& file, glm::ivec2 size);

  const GridLayout& layout() const { return layout_; }
  GridMapping mapping() const { return {fmt::format("EPSG:{}", code_), affine_}; }
  glm::dvec2 cellOf(LatLon place) const;
  LatLon placeOf(glm::dvec2 cell) const;

 private:
  void measure();

  int code_ = 0;
  Affine affine_{};
  GridLayout layout_;
};

}  // namespace tellurion
