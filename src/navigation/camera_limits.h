// Where a steered camera may go: never into the ground, and never so that the globe is lost.
#pragma once

#include "navigation/stage.h"

namespace tellurion {

inline constexpr double kMaxEyeMetres = 40e6;
inline constexpr double kMinMapMetres = 10;  // A map about as wide as this is the closest.

// Near the ground a camera may look at the sky. Higher up the body must stay in the picture's
// centre, and from far away the camera looks straight down.
Degrees maxPitch(EllipsoidHeight height, const Ellipsoid& ellipsoid);

Camera aboveGround(Camera camera, const Stage& stage);

// Above the ground, no higher than kMaxEyeMetres, level, and pitched no higher than maxPitch.
Camera withinLimits(Camera camera, const Stage& stage);

}  // namespace tellurion
