#include "navigation/pose.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace tellurion {

glm::dmat3 rotationAbout(const glm::dvec3& axis, double radians) {
  return glm::mat3_cast(glm::angleAxis(radians, axis));
}

double radiansBetween(const glm::dvec3& a, const glm::dvec3& b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

glm::dmat3 rotationBetween(const glm::dvec3& from, const glm::dvec3& to) {
  const glm::dvec3 axis = glm::cross(from, to);
  const double sine = glm::length(axis);
  // Between opposite vectors any axis across them will do.
  return rotationAbout(sine > 1e-15 ? axis / sine : ecefFromLocal(placeWithNormal(from))[1],
                       radiansBetween(from, to));
}

Camera levelled(Camera camera, const Geodetic& eye, const glm::dmat3& orientation) {
  const glm::dmat3 local = glm::transpose(ecefFromLocal(eye.place)) * orientation;
  const double heading = std::atan2(-local[0].y, local[0].x);
  const glm::dvec3 forward = local[2];
  const double ahead = forward.x * std::sin(heading) + forward.y * std::cos(heading);
  // Measured from straight down, so that the angle does not wrap at -90°.
  const double aboveNadir = std::atan2(ahead, -forward.z);
  camera.position = eye;
  camera.heading = Degrees::fromRadians(heading);
  camera.pitch = Degrees(Degrees::fromRadians(aboveNadir).degrees - 90);
  camera.roll = {};
  return camera;
}

Camera carried(const Camera& camera, const glm::dmat3& turn) {
  const LatLon place = placeWithNormal(turn * upAt(camera.position.place));
  Camera result = levelled(camera, {place, camera.position.height}, turn * ecefFromView(camera));
  result.pitch = camera.pitch;
  return result;
}

double northHold(double fromAxis) {
  return glm::smoothstep(0.15, 0.35, fromAxis);
}

Gaze gazeOf(const Camera& camera, const Stage& stage) {
  if (camera.projection == Projection::kMap) {
    return {{camera.position.place, {}}, camera.position.height.metres};
  }
  const Ray axis = stage.view(camera).rayThrough(stage.centre());
  const auto ground = stage.pointAt(camera, stage.centre());
  const double range = std::max(
      ground ? glm::distance(*ground, axis.origin) : stage.clearance(camera), kEyeClearanceMetres);
  const Camera atTarget =
      levelled(camera, stage.body.ellipsoid.toGeodetic(axis.at(range)), ecefFromView(camera));
  return {atTarget.position, range, atTarget.heading, atTarget.pitch};
}

Camera withGaze(const Camera& camera, const Gaze& gaze, const Ellipsoid& ellipsoid) {
  if (camera.projection == Projection::kMap) {
    return {{gaze.target.place, EllipsoidHeight(gaze.range)},
            {},
            Degrees(-90),
            {},
            camera.fov,
            Projection::kMap,
            camera.body};
  }
  const glm::dmat3 orientation = ecefFromView({gaze.target, gaze.heading, gaze.pitch});
  const Ecef eye = ellipsoid.toEcef(gaze.target) - orientation[2] * gaze.range;
  return levelled(camera, ellipsoid.toGeodetic(eye), orientation);
}

}  // namespace tellurion
