#include "navigation/flight.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace tellurion {
namespace {

ZoomPath pathBetween(const Gaze& from, const Gaze& to, double metres) {
  const bool pureZoom = metres < 1e-6 * std::max(from.range, to.range);
  return {from.range, to.range, pureZoom ? 0 : metres};
}

double turnBetween(Degrees from, Degrees to) {
  return std::remainder(to.degrees - from.degrees, 360);
}

}  // namespace

Flight::Flight(const Camera& lens, const Gaze& from, const Gaze& to, const Ellipsoid& ellipsoid)
    : lens_(lens),
      from_(from),
      to_(to),
      ellipsoid_(ellipsoid),
      arc_(radiansBetween(upAt(from.target.place), upAt(to.target.place))),
      path_(pathBetween(from, to, arc_ * ellipsoid.equatorialRadius)) {
  const glm::dvec3 start = upAt(from.target.place);
  const glm::dvec3 end = upAt(to.target.place);
  const glm::dvec3 axis = glm::cross(start, end);
  axis_ = glm::length(axis) > 1e-15 ? glm::normalize(axis) : ecefFromLocal(from.target.place)[1];
  for (int step = 0; step <= 32; ++step) {
    const glm::dvec3 up = turnAfter(step / 32.0) * start;
    polar_ = polar_ || northHold(std::hypot(up.x, up.y)) < 1;
  }
}

Seconds Flight::duration() const {
  return Seconds(std::min(0.7 + 0.25 * path_.length(), 4.5));
}

glm::dmat3 Flight::turnAfter(double travelled) const {
  return rotationAbout(axis_, arc_ * travelled);
}

// The heading that needs no turning of the picture. By a pole, a fixed one would spin it.
Degrees Flight::carriedHeading(double travelled) const {
  if (!polar_) return from_.heading;
  return carried({from_.target, from_.heading}, turnAfter(travelled)).heading;
}

Camera Flight::at(Seconds elapsed) const {
  if (elapsed >= duration()) return withGaze(lens_, to_, ellipsoid_);
  const double share = glm::smoothstep(0.0, 1.0, elapsed / duration());
  const auto [travelled, range] = path_.at(share);

  // The higher the trip climbs above a plain zoom between its ends, the more it looks down.
  const double plainRange = from_.range * std::pow(to_.range / from_.range, share);
  const double climbed = glm::smoothstep(0.0, 3.0, std::log(range / plainRange));
  const double pitch = std::lerp(from_.pitch.degrees, to_.pitch.degrees, share);
  const Gaze gaze{
      {placeWithNormal(turnAfter(travelled) * upAt(from_.target.place)),
       EllipsoidHeight(std::lerp(from_.target.height.metres, to_.target.height.metres, travelled))},
      range,
      Degrees(carriedHeading(travelled).degrees +
              turnBetween(carriedHeading(1), to_.heading) * share),
      Degrees(std::lerp(pitch, -90.0, climbed))};
  return withGaze(lens_, gaze, ellipsoid_);
}

}  // namespace tellurion
