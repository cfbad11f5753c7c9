// The areas that users fetch, pack and check.
#pragma once

#include <glm/vec2.hpp>

#include <string>
#include <vector>

#include "geo/bounds.h"
#include "geo/ellipsoid.h"
#include "geo/tile_key.h"

namespace tellurion {

// The smallest box that holds the circle.
Bounds areaAround(LatLon centre, double radiusMetres, const Ellipsoid& on = kWgs84);

// From west to east through the middle, and from south to north.
glm::dvec2 sidesInMetres(const Bounds& area);

// "850 m × 1.2 km", or "50 × 50 km".
std::string sidesText(const Bounds& area);

// As --bounds takes it, rounded outward to about a metre.
std::string boundsText(const Bounds& area);

// A place on the Web Mercator square, which is 1 wide. x passes 1 where the longitude passes 180°.
glm::dvec2 onMercator(double latDegrees, double lonDegrees);
LatLon fromMercator(glm::dvec2 point);

// The tiles of one level that an area touches. Columns run on past the antimeridian.
struct TileBlock {
  TileBlock(const Bounds& area, std::uint32_t tileLevel);

  std::uint64_t count() const { return std::uint64_t{columns} * rows; }
  std::vector<TileKey> keys() const;

  std::uint32_t level, x, y, columns, rows;
};

}  // namespace tellurion
