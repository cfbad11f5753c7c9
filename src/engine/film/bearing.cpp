#include "engine/film/bearing.h"

#include <glm/geometric.hpp>

#include "navigation/pose.h"

namespace tellurion {

CarriedBearing CarriedBearing::northAt(LatLon place) {
  const glm::dmat3 local = ecefFromLocal(place);
  return {local[2], local[1]};
}

CarriedBearing CarriedBearing::carriedTo(const glm::dvec3& otherUp) const {
  if (glm::distance(up, otherUp) < 1e-14) return *this;
  return {otherUp, rotationBetween(up, otherUp) * ahead};
}

Degrees CarriedBearing::headingAt(LatLon place) const {
  return headingOf(carriedTo(upAt(place)).ahead, place);
}

Degrees headingOf(const glm::dvec3& direction, LatLon place) {
  const glm::dmat3 local = ecefFromLocal(place);
  return Degrees::fromRadians(
      std::atan2(glm::dot(direction, local[0]), glm::dot(direction, local[1])));
}

double unwrapped(double degrees, double previous) {
  return previous + std::remainder(degrees - previous, 360);
}

}  // namespace tellurion
