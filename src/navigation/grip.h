// Holding a point of the ground under a pixel, on which panning, zooming and orbiting all rest.
#pragma once

#include <optional>

#include "navigation/stage.h"

namespace tellurion {

struct Grip {
  Ecef point;
  // Seen edge on or from below, as a peak is from a valley, a point cannot be slid over the ground
  // to follow the cursor. The camera then moves across the line of sight instead.
  bool edgeOn = false;
};

// The ground at a pixel. Beside the globe it is the nearest point of the limb; in the sky, nothing.
std::optional<Grip> gripAt(const Camera& camera, const Stage& stage, glm::dvec2 pixel);

// Moves the camera, at its height and pitch, so that the point shows at the pixel. Away from the
// poles the heading stays too. Past the horizon the point waits just short of it.
Camera dragged(const Camera& camera, const Stage& stage, const Grip& grip, glm::dvec2 pixel);

// Puts the eye `metres` from the point, which shows at the pixel. For distances well under the
// body's radius.
Camera atDistance(Camera camera, const Stage& stage, const Ecef& point, glm::dvec2 pixel,
                  double metres);

}  // namespace tellurion
