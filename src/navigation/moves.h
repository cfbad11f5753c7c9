// One step of each way to move a camera. The results are within the limits of camera_limits.h.
#pragma once

#include "navigation/grip.h"

namespace tellurion {

// A change of direction: to the right, and upward.
struct Turn {
  Degrees heading;
  Degrees pitch;
};

// Multiplies the distance to the gripped point, which stays at its pixel, by `factor`. With no
// grip it multiplies the height above the ground.
Camera zoomed(const Camera& camera, const Stage& stage, const std::optional<Grip>& grip,
              glm::dvec2 pixel, double factor);

// Swings round a point, which stays at its pixel. Tilting stops at straight down and at the
// ground. A map does not turn.
Camera orbited(const Camera& camera, const Stage& stage, const Ecef& pivot, Turn turn);

// Turns on the spot.
Camera looked(Camera camera, const Stage& stage, Turn turn);

// Travels level, by metres to the right and ahead.
Camera travelled(const Camera& camera, const Stage& stage, glm::dvec2 metres);

// The other projection, with the same place in the centre at the same scale. From a map, the
// camera looks straight down with north up. With the sky in the centre, the map shows the eye's
// surroundings.
Camera withProjection(const Camera& camera, const Stage& stage, Projection projection);

}  // namespace tellurion
