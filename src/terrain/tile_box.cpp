#include "terrain/tile_box.h"

#include <limits>

#include "geo/tile_lattice.h"

namespace tellurion {

bool TileBox::isHitBy(const Ray& ray, double withinMetres) const {
  const glm::dvec3 origin = local(ray.origin);
  const glm::dvec3 direction = ray.direction * axes;
  const glm::dvec3 first = (-halfSize - origin) / direction;
  const glm::dvec3 second = (halfSize - origin) / direction;
  const glm::dvec3 enter = glm::min(first, second);
  const glm::dvec3 leave = glm::max(first, second);
  return std::max({0.0, enter.x, enter.y, enter.z}) <=
         std::min({withinMetres, leave.x, leave.y, leave.z});
}

TileBox boxAround(const TileKey& key, EllipsoidHeight low, EllipsoidHeight high,
                  const Ellipsoid& ellipsoid) {
  if (key.zoom() < 2) {
    return {Ecef(0), glm::dmat3(1), glm::dvec3(ellipsoid.equatorialRadius + high.metres)};
  }
  const TileLattice<2> lattice(key);
  const glm::dvec3 up = lattice.up(1, 1);
  const glm::dvec3 across = lattice.up(2, 1) - lattice.up(0, 1);
  const glm::dvec3 sideways = glm::normalize(glm::cross(up, across));
  const glm::dmat3 axes(glm::cross(sideways, up), sideways, up);

  // A Mercator tile is symmetric about its middle meridian and lies in one hemisphere, so its
  // extremes are among these nine points.
  glm::dvec3 least(std::numeric_limits<double>::max());
  glm::dvec3 most = -least;
  for (int row = 0; row <= 2; ++row) {
    for (int column = 0; column <= 2; ++column) {
      const glm::dvec3 normal = lattice.up(column, row);
      const glm::dvec3 base = ellipsoid.pointWithNormal(normal) * axes;
      const glm::dvec3 rise = normal * axes;
      const glm::dvec3 bottom = base + rise * low.metres;
      const glm::dvec3 top = base + rise * high.metres;
      least = glm::min(least, glm::min(bottom, top));
      most = glm::max(most, glm::max(bottom, top));
    }
  }
  glm::dvec3 halfSize = (most - least) / 2.0;
  // A cap tile's sides bulge between the points.
  if (key.face != Face::kMercator) halfSize *= glm::dvec3(1.15, 1.15, 1);
  return {axes * ((least + most) / 2.0), axes, halfSize};
}

}  // namespace tellurion
