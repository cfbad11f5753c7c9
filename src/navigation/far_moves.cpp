#include "navigation/far_moves.h"

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

#include "astro/solar_system.h"
#include "astro/spin.h"
#include "navigation/camera_limits.h"
#include "navigation/pose.h"

namespace tellurion {
namespace {

constexpr double kBeyondMoonsMetres = 3e10;
// As multiples of farMetres.
constexpr double kCentringFrom = 12, kFullSpeedFrom = 15;

}  // namespace

Camera posedAt(const Camera& camera, const Ecef& eye, const glm::dmat3& orientation,
               const Ellipsoid& ellipsoid) {
  Camera level = levelled(camera, ellipsoid.toGeodetic(eye), orientation);
  level.pitch = std::clamp(level.pitch, Degrees(-90), Degrees(90));
  const glm::dmat3 got = ecefFromView(level);
  const double lost = glm::distance(got[0], orientation[0]) + glm::distance(got[2], orientation[2]);
  return lost < 1e-7 ? level : withPose(camera, eye, orientation, ellipsoid);
}

Camera swungRound(const Camera& camera, const glm::dmat3& turn, const Ellipsoid& ellipsoid) {
  const Geodetic eye{placeWithNormal(turn * upAt(camera.position.place)), camera.position.height};
  Camera swung = posedAt(camera, ellipsoid.toEcef(eye), turn * ecefFromView(camera), ellipsoid);
  swung.position = eye;
  return swung;
}

glm::dvec3 turntableAxis(const Camera& camera, const Stage& stage) {
  glm::dvec3 axis(0, 0, 1);
  const astro::CelestialBody* body = stage.celestial();
  if (body && camera.position.height.metres > kBeyondMoonsMetres &&
      &stage.system->starOf(*body) == stage.system->bodies().data()) {
    axis = astro::icrfFromPlane(astro::kEclipticPole)[2] *
           stage.system->orientationOf(*body, stage.time).matrix;
  }
  // Without its lean in the picture, or a drag to the side would move things aslant.
  const glm::dmat3 view = ecefFromView(camera);
  axis -= view[0] * glm::dot(axis, view[0]);
  if (glm::length(axis) < 0.5) return view[1];
  return glm::normalize(glm::dot(axis, view[1]) < 0 ? -axis : axis);
}

Camera circled(const Camera& camera, const Stage& stage, const glm::dvec3& axis, Turn turn) {
  return swungRound(camera,
                    rotationAbout(axis, -turn.heading.radians()) *
                        rotationAbout(ecefFromView(camera)[0], turn.pitch.radians()),
                    stage.body.ellipsoid);
}

Camera zoomedAfar(const Camera& camera, const Stage& stage, double factor) {
  const Ellipsoid& ellipsoid = stage.body.ellipsoid;
  const double from = camera.position.height.metres;
  const double beyond = std::log(from / farMetres(ellipsoid));
  const double speed = 1 + glm::smoothstep(0.0, std::log(kFullSpeedFrom), beyond);
  // A flight may have been stopped between two stars.
  const double to = std::min(from * std::pow(factor, speed), std::max(from, kMaxEyeMetres));
  Camera zoomed = camera;
  zoomed.position.height.metres = to;

  const double before = std::min(beyond, std::log(kCentringFrom));
  const double after = std::max(std::log(to / farMetres(ellipsoid)), 0.0);
  if (after >= before) return zoomed;
  const glm::dmat3 orientation = ecefFromView(camera);
  const glm::dquat centring(rotationBetween(orientation[2], -upAt(camera.position.place)));
  const glm::dquat part = glm::slerp(glm::dquat(1, 0, 0, 0), centring, 1 - after / before);
  return posedAt(zoomed, ellipsoid.toEcef(zoomed.position), glm::mat3_cast(part) * orientation,
                 ellipsoid);
}

bool holdsToStars(const Camera& camera, const Stage& stage) {
  const Ellipsoid& ellipsoid = stage.body.ellipsoid;
  // What moves on the scene's own body is watched from above it, as a whole globe too.
  if (!stage.away()) return isFar(camera, ellipsoid);
  return camera.projection == Projection::kPerspective &&
         camera.position.height.metres > ellipsoid.equatorialRadius;
}

}  // namespace tellurion
