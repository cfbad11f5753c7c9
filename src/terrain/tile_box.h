#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "geo/ellipsoid.h"
#include "geo/tile_key.h"

namespace tellurion {

// An oriented box. Its third axis is up at the tile's centre.
struct TileBox {
  Ecef centre;
  glm::dmat3 axes;
  glm::dvec3 halfSize;

  glm::dvec3 local(const Ecef& point) const { return (point - centre) * axes; }

  double distanceTo(const Ecef& point) const {
    return glm::length(glm::max(glm::abs(local(point)) - halfSize, 0.0));
  }

  // How far it reaches from its centre along a direction.
  double reach(const glm::dvec3& direction) const {
    return glm::dot(glm::abs(direction * axes), halfSize);
  }

  bool isHitBy(const Ray& ray, double withinMetres) const;
};

// Encloses the curved tile between two heights.
TileBox boxAround(const TileKey& key, EllipsoidHeight low, EllipsoidHeight high,
                  const Ellipsoid& ellipsoid);

}  // namespace tellurion
