// Where a steered camera may go: never into the ground, and never so that the globe is lost.
#pragma once

#include "navigation/stage.h"

namespace tellurion {

inline constexpr double kMaxEyeMetres = 1e14;  // About 670 au.
inline constexpr double kMinMapMetres = 10;    // A map about as wide as this is the closest.

// The height at which a map stops, and beyond which a camera moves as in far_moves.h: 40,000 km
// over the Earth.
constexpr double farMetres(const Ellipsoid& ellipsoid) {
  return 40e6 * (ellipsoid.equatorialRadius / kWgs84.equatorialRadius);
}
bool isFar(const Camera& camera, const Ellipsoid& ellipsoid);

// Near the ground a camera may look at the sky. Higher up the body must stay in the picture's
// centre, and from far away the camera looks straight down.
Degrees maxPitch(EllipsoidHeight height, const Ellipsoid& ellipsoid);

Camera aboveGround(Camera camera, const Stage& stage);

// Above the ground, level, and pitched no higher than maxPitch.
Camera withinLimits(Camera camera, const Stage& stage);

}  // namespace tellurion
