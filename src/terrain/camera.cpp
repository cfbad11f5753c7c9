#include "terrain/camera.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace tellurion {
namespace {

glm::dmat3 localFromView(Degrees heading, Degrees pitch, Degrees roll) {
  const glm::dvec3 level(std::sin(heading.radians()), std::cos(heading.radians()), 0);
  const glm::dvec3 forward =
      level * std::cos(pitch.radians()) + glm::dvec3(0, 0, std::sin(pitch.radians()));
  const glm::dvec3 right(level.y, -level.x, 0);
  const glm::dvec3 up = glm::cross(right, forward);
  const double c = std::cos(roll.radians());
  const double s = std::sin(roll.radians());
  return {right * c - up * s, up * c + right * s, forward};
}

}  // namespace

glm::dmat3 ecefFromView(const Camera& camera) {
  return ecefFromLocal(camera.position.place) *
         (camera.projection == Projection::kMap
              ? localFromView({}, Degrees(-90), {})
              : localFromView(camera.heading, camera.pitch, camera.roll));
}

Camera withPose(Camera camera, const Ecef& eye, const glm::dmat3& orientation,
                const Ellipsoid& ellipsoid) {
  camera.position = ellipsoid.toGeodetic(eye);
  const glm::dmat3 local = glm::transpose(ecefFromLocal(camera.position.place)) * orientation;
  const glm::dvec3 right = local[0];
  const glm::dvec3 up = local[1];
  const glm::dvec3 forward = local[2];
  const double level = std::hypot(forward.x, forward.y);
  camera.pitch = Degrees::fromRadians(std::atan2(forward.z, level));
  if (level < 1e-7) {
    camera.heading = Degrees::fromRadians(std::atan2(-right.y, right.x));
    camera.roll = {};
  } else {
    camera.heading = Degrees::fromRadians(std::atan2(forward.x, forward.y));
    camera.roll = Degrees::fromRadians(std::atan2(-right.z, up.z));
  }
  return camera;
}

Camera cameraLookingAt(const Geodetic& target, double range, Degrees heading, Degrees pitch,
                       const Ellipsoid& ellipsoid) {
  const glm::dmat3 orientation = ecefFromView({target, heading, pitch});
  return withPose({}, ellipsoid.toEcef(target) - orientation[2] * range, orientation, ellipsoid);
}

}  // namespace tellurion
