#pragma once

#include "geo/coordinates.h"

namespace tellurion {

// A level direction that is carried over the globe without being turned. Headings are interpolated
// as angles from one of these, since near a pole north swings round and would spin the picture.
struct CarriedBearing {
  glm::dvec3 up, ahead;  // Unit vectors.

  static CarriedBearing northAt(LatLon place);

  // By the shortest way, to the place with that normal.
  CarriedBearing carriedTo(const glm::dvec3& otherUp) const;

  // Its heading, once it is carried there.
  Degrees headingAt(LatLon place) const;
};

// The heading of a direction's level part.
Degrees headingOf(const glm::dvec3& direction, LatLon place);

// `degrees` with whole turns added, so that it is nearest to `previous`.
double unwrapped(double degrees, double previous);

}  // namespace tellurion
