#include "navigation/camera_limits.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace tellurion {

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
  camera.position.height = std::min(camera.position.height, EllipsoidHeight(kMaxEyeMetres));
  camera.heading.degrees = std::remainder(camera.heading.degrees, 360);
  camera.pitch = std::clamp(camera.pitch, Degrees(-90),
                            maxPitch(camera.position.height, stage.body.ellipsoid));
  camera.roll = {};
  return camera;
}

}  // namespace tellurion
