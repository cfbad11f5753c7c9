#include "geo/ellipsoid.h"

#include <GeographicLib/Geocentric.hpp>
#include <glm/geometric.hpp>

#include <cmath>

namespace tellurion {

Ecef Ellipsoid::toEcef(const Geodetic& position) const {
  const glm::dvec3 up = upAt(position.place);
  return pointWithNormal(up) + up * position.height.metres;
}

Geodetic Ellipsoid::toGeodetic(const Ecef& position) const {
  Geodetic result;
  GeographicLib::Geocentric(equatorialRadius, flattening)
      .Reverse(position.x, position.y, position.z, result.place.lat.degrees,
               result.place.lon.degrees, result.height.metres);
  return result;
}

std::optional<double> Ellipsoid::intersect(const Ray& ray, EllipsoidHeight height) const {
  const glm::dvec3 radii =
      glm::dvec3(equatorialRadius, equatorialRadius, polarRadius()) + height.metres;
  const glm::dvec3 origin = ray.origin / radii;
  const glm::dvec3 direction = ray.direction / radii;
  const double a = glm::dot(direction, direction);
  const double halfB = glm::dot(origin, direction);
  const double discriminant = halfB * halfB - a * (glm::dot(origin, origin) - 1);
  if (discriminant < 0) return std::nullopt;
  for (const double sign : {-1.0, 1.0}) {
    const double metres = (-halfB + sign * std::sqrt(discriminant)) / a;
    if (metres >= 0) return metres;
  }
  return std::nullopt;
}

glm::dvec3 upAt(LatLon place) {
  const double lat = place.lat.radians();
  const double lon = place.lon.radians();
  return {std::cos(lat) * std::cos(lon), std::cos(lat) * std::sin(lon), std::sin(lat)};
}

LatLon placeWithNormal(const glm::dvec3& up) {
  return {Latitude::fromRadians(std::atan2(up.z, std::hypot(up.x, up.y))),
          Longitude::fromRadians(std::atan2(up.y, up.x))};
}

glm::dmat3 ecefFromLocal(LatLon place) {
  const glm::dvec3 up = upAt(place);
  const glm::dvec3 east(-std::sin(place.lon.radians()), std::cos(place.lon.radians()), 0);
  return {east, glm::cross(up, east), up};
}

}  // namespace tellurion
