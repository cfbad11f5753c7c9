#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tiles/grid.h"

namespace tellurion {

// GDAL's geotransform: from cells, counted from the grid's corner, to the CRS's coordinates.
using Affine = std::array<double, 6>;

struct ControlPoint {
  glm::dvec2 cell, map;
};

// All that must be stored to place a grid again.
struct GridMapping {
  std::string crs;  // WKT.
  std::optional<Affine> affine;
  std::vector<ControlPoint> controlPoints;  // Where there is no affine.
};

// As Grid::locate.
using Locator = std::function<void(std::span<const LatLon> places, std::span<glm::dvec2> cells)>;

// Locates exactly as the grid that gave the mapping does. It loads GDAL, which takes some 30 ms.
// `name` is for errors.
[[nodiscard]] Result<Locator> locatorOf(const GridMapping& mapping, glm::ivec2 size,
                                        const std::string& name);

}  // namespace tellurion
