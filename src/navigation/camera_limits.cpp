#include "navigation/camera_limits.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

#include "navigation/pose.h"

namespace tellurion {

bool isFar(const Camera& camera, const Ellipsoid& ellipsoid) {
  return camera.projection == Projection::kPerspective &&
         camera.position.height.metres > farMetres(ellipsoid);
}

Degrees maxPitch(EllipsoidHeight height, const Ellipsoid& ellipsoid) {
  const double radii = std::max(height.metres, 1.0) / ellipsoid.equatorialRadius;
  const auto passed = [&](double from, double to) {
    return glm::smoothstep(std::log(from), std::log(to), std::log(radii));
  };
  const double nadirToHorizon = Degrees::fromRadians(std::asin(1 / (1 + radii))).degrees;
  const double aboveHorizon = 89 * (1 - passed(0.003, 0.1));
  return Degrees(-90 + nadirToHorizon * (1 - passed(0.3, 3)) + aboveHorizon);
}

Camera aboveGround(Camera camera, const Stage& stage) {
  const EllipsoidHeight floor =
      stage.surface ? stage.surface->floorAt(camera.position.place) : EllipsoidHeight{};
  const double lowest =
      camera.projection == Projection::kMap ? kMinMapMetres : floor.metres + kEyeClearanceMetres;
  camera.position.height = std::max(camera.position.height, EllipsoidHeight(lowest));
  return camera;
}

Camera withinLimits(Camera camera, const Stage& stage) {
  camera = aboveGround(camera, stage);
  const double highest =
      camera.projection == Projection::kMap ? farMetres(stage.body.ellipsoid) : kMaxEyeMetres;
  camera.position.height = std::min(camera.position.height, EllipsoidHeight(highest));
  // Looking down, a roll is most of the heading.
  if (camera.roll != Degrees(0) && camera.pitch < Degrees(-60))
    camera = levelled(camera, camera.position, ecefFromView(camera));
  camera.heading.degrees = std::remainder(camera.heading.degrees, 360);
  camera.pitch = std::clamp(camera.pitch, Degrees(-90),
                            maxPitch(camera.position.height, stage.body.ellipsoid));
  camera.roll = {};
  return camera;
}

}  // namespace tellurion
