#pragma once

#include <array>

#include "io/rasters/crs.h"
#include "vector/geometry.h"

class OGRGeometry;

namespace tellurion {

// A geometry on the world's plane: its points, its lines and its rings.
struct Shapes {
  std::vector<Path>& operator[](Shape shape) { return paths[static_cast<int>(shape) - 1]; }

  std::array<std::vector<Path>, 3> paths;
  bool offTheEarth = false;  // Some of its coordinates mean nothing in this system.
};

inline constexpr std::array kShapes{Shape::kArea, Shape::kLines, Shape::kPoints};

Shapes shapesOf(const OGRGeometry& geometry, const Crs& crs);

}  // namespace tellurion
