#pragma once

#include <glm/mat3x3.hpp>

#include <cmath>
#include <optional>

#include "geo/coordinates.h"

namespace tellurion {

// A body's size and shape. Conversions are good to 0.1 µm up to 5,000 km above the surface.
struct Ellipsoid {
  double equatorialRadius;
  double flattening;

  bool operator==(const Ellipsoid&) const = default;

  constexpr double polarRadius() const { return equatorialRadius * (1 - flattening); }

  Ecef toEcef(const Geodetic& position) const;
  Geodetic toGeodetic(const Ecef& position) const;

  // The point of the surface that has the unit normal `up`.
  Ecef pointWithNormal(const glm::dvec3& up) const {
    const double eccentricitySquared = flattening * (2 - flattening);
    return equatorialRadius / std::sqrt(1 - eccentricitySquared * up.z * up.z) *
           glm::dvec3(up.x, up.y, up.z * (1 - eccentricitySquared));
  }

  // Metres along the ray to where it first meets the ellipsoid grown by `height` on each axis.
  std::optional<double> intersect(const Ray& ray, EllipsoidHeight height = {}) const;
};

inline constexpr Ellipsoid kWgs84{6378137.0, 1 / 298.257223563};

// The ellipsoid's unit normal, and its inverse.
glm::dvec3 upAt(LatLon place);
LatLon placeWithNormal(const glm::dvec3& up);

// The columns are east, north and up. At a pole they are their limits along the given meridian.
glm::dmat3 ecefFromLocal(LatLon place);

}  // namespace tellurion
