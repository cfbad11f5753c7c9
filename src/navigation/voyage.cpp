#include "navigation/voyage.h"

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

#include "navigation/far_moves.h"

namespace tellurion {
namespace {

using astro::CelestialBody;

constexpr double kLeastRange = 100;
// The camera turns between its own direction and the body's centre over so many e-foldings.
constexpr double kTurningLength = 4;

// A camera's axes are left-handed, so only the turn between two has a quaternion.
glm::dmat3 slerped(const glm::dmat3& from, const glm::dmat3& to, double share) {
  const glm::dquat turn(to * glm::transpose(from));
  return glm::mat3_cast(glm::slerp(glm::dquat(1, 0, 0, 0), turn, share)) * from;
}

// From the side `up` of the body, at which a ball of that radius fills the picture.
Camera facing(const CelestialBody& body, LatLon side, double radius, const Camera& lens,
              glm::ivec2 size) {
  const double tangent =
      std::tan(lens.fov.radians() / 2) * std::min(1.0, static_cast<double>(size.y) / size.x);
  const double metres = radius * std::hypot(1, tangent) / tangent;
  return {.position = {side, EllipsoidHeight(metres - body.ellipsoid.equatorialRadius)},
          .pitch = Degrees(-90),
          .fov = lens.fov,
          .body = body.name};
}

// The place that has its star overhead.
LatLon noonOn(const astro::SolarSystem& system, const CelestialBody& body, astro::Utc time) {
  const auto states = system.statesFrom(body, astro::ttOf(time));
  const glm::dvec3 star = states[system.indexOf(system.starOf(body))].position.xyz;
  return placeWithNormal(star * system.orientationOf(body, time).matrix);
}

}  // namespace

Voyage::End Voyage::endOf(const astro::SolarSystem& system, const CelestialBody& body,
                          const Camera& camera, astro::Utc time) {
  const glm::dmat3 icrfFromFixed = system.orientationOf(body, time).matrix;
  const glm::dvec3 eye = icrfFromFixed * body.ellipsoid.toEcef(camera.position);
  const glm::dmat3 own = icrfFromFixed * ecefFromView(camera);
  const glm::dmat3 turned = rotationBetween(own[2], -glm::normalize(eye)) * own;
  const double range = std::max(camera.position.height.metres,
                                std::min(kLeastRange, body.ellipsoid.equatorialRadius / 10));
  return {camera, body.ellipsoid,          icrfFromFixed, turned, glm::transpose(turned) * own,
          range,  glm::length(eye) - range};
}

Result<Voyage> Voyage::between(const astro::SolarSystem& system, const Camera& from,
                               const Camera& to, astro::Utc time) {
  const auto origin = system.find(from.body);
  if (!origin) return failure(origin);
  const auto goal = system.find(to.body);
  if (!goal) return failure(goal);
  const glm::dvec3 crossing =
      *origin == *goal
          ? glm::dvec3(0)
          : system.statesFrom(**origin, astro::ttOf(time))[system.indexOf(**goal)].position.xyz;
  return Voyage(endOf(system, **origin, from, time), endOf(system, **goal, to, time), crossing);
}

Voyage::Voyage(End from, End to, const glm::dvec3& crossing)
    : from_(std::move(from)),
      to_(std::move(to)),
      crossing_(crossing),
      outward_(from_.range, to_.range, glm::length(crossing)),
      backward_(to_.range, from_.range, glm::length(crossing)) {}

Seconds Voyage::duration() const {
  return Seconds(std::min(1.2 + 0.22 * outward_.length(), 7.0));
}

Camera Voyage::at(double share) const {
  if (share <= 0) return from_.camera;
  if (share >= 1) return to_.camera;
  // Each half counts from its own body, or rounding would shake the camera on arrival.
  const bool leaving = outward_.at(share).travelled < 0.5;
  const End& near = leaving ? from_ : to_;
  const End& far = leaving ? to_ : from_;
  const auto [travelled, range] = leaving ? outward_.at(share) : backward_.at(1 - share);

  const double length = std::max(outward_.length(), 1e-9);
  const auto lowShare = [&](const End& end) {
    return std::max(std::log(end.ellipsoid.equatorialRadius / end.range), 0.0) / length;
  };
  const double squeeze = 0.8 / std::max(lowShare(from_) + lowShare(to_), 0.8);
  const glm::dmat3 inward =
      slerped(from_.facing, to_.facing,
              glm::smoothstep(lowShare(from_) * squeeze, 1 - lowShare(to_) * squeeze, share));
  const double turning = std::min(kTurningLength / length, 1.0);
  const glm::dmat3 ahead(1);
  const glm::dmat3 orientation =
      inward * slerped(from_.aside, ahead, glm::smoothstep(0.0, turning, share)) *
      slerped(ahead, to_.aside, glm::smoothstep(1 - turning, 1.0, share));

  const glm::dvec3 eye = (leaving ? crossing_ : -crossing_) * travelled -
                         inward[2] * (std::lerp(near.base, far.base, travelled) + range);
  Camera camera = near.camera;
  camera.fov.degrees = std::lerp(from_.camera.fov.degrees, to_.camera.fov.degrees, share);
  const glm::dmat3 fixedFromIcrf = glm::transpose(near.icrfFromFixed);
  return posedAt(camera, fixedFromIcrf * eye, fixedFromIcrf * orientation, near.ellipsoid);
}

Camera arrivalAt(const astro::SolarSystem& system, const CelestialBody& body, astro::Utc time,
                 const Camera& lens, glm::ivec2 size) {
  const double radius = body.ellipsoid.equatorialRadius;
  if (body.kind == CelestialBody::Kind::kStar)
    return facing(body, latLon(10, 0), 4 * radius, lens, size);

  double rings = 0;
  for (const astro::RingRadius& ring : body.rings) {
    if (ring.opticalDepth > 0.01) rings = ring.metres;
  }
  // A little to one side of the star, so that the body looks round; and over the lit face of rings.
  const LatLon noon = noonOn(system, body, time);
  const double lat = noon.lat.degrees;
  const LatLon side = latLon(rings > 0 ? std::copysign(std::clamp(std::abs(lat), 22.0, 60.0), lat)
                                       : std::clamp(lat + 10, -60.0, 60.0),
                             std::remainder(noon.lon.degrees + 30, 360));
  return facing(body, side, std::max(1.35 * radius, rings), lens, size);
}

Camera overviewOf(const astro::SolarSystem& system, const CelestialBody& body, astro::Utc time,
                  const Camera& lens, glm::ivec2 size) {
  // Small bodies far out would shrink the others to a dot.
  const auto states = system.statesFrom(body, astro::ttOf(time));
  const auto circles = [&](const CelestialBody& other) {
    return system.parentOf(other) == &body && other.kind != CelestialBody::Kind::kStar;
  };
  double largest = 0, reach = 0;
  for (const CelestialBody& other : system.bodies()) {
    if (circles(other)) largest = std::max(largest, other.ellipsoid.equatorialRadius);
  }
  for (const CelestialBody& other : system.bodies()) {
    const bool major = other.kind == CelestialBody::Kind::kPlanet ||
                       other.ellipsoid.equatorialRadius > 0.3 * largest;
    if (circles(other) && major)
      reach = std::max(reach, glm::length(states[system.indexOf(other)].position.xyz));
  }
  if (reach == 0) return arrivalAt(system, body, time, lens, size);
  const LatLon noon = noonOn(system, body, time);
  return facing(body, latLon(30, std::remainder(noon.lon.degrees + 30, 360)), 1.05 * reach, lens,
                size);
}

}  // namespace tellurion
