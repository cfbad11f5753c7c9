#pragma once

#include <string>

#include "geo/ellipsoid.h"

namespace tellurion {

enum class Projection {
  kPerspective,
  // 2D: orthographic, straight down, north up and flat. It has the scale at which a perspective
  // camera in the same position sees the ellipsoid below it. Heading, pitch and roll are ignored.
  kMap,
};

struct Camera {
  Geodetic position;
  Degrees heading;  // Clockwise from north.
  Degrees pitch;    // Negative downward.
  Degrees roll;     // Positive lowers the right side.
  Degrees fov{60};  // Horizontal.
  Projection projection = Projection::kPerspective;
  // The body in whose own turning frame all that is given. Empty for the one that the scene is on.
  std::string body;

  bool operator==(const Camera&) const = default;
};

// The columns are the camera's right, up and forward.
glm::dmat3 ecefFromView(const Camera& camera);

// `camera` moved to `eye` and turned to `orientation`, the inverse of ecefFromView. Looking
// straight up or down, the whole turn goes into the heading.
Camera withPose(Camera camera, const Ecef& eye, const glm::dmat3& orientation,
                const Ellipsoid& ellipsoid = kWgs84);

// `range` metres from `target`, which is in the picture's centre. Heading and pitch are those of
// the line of sight at the target.
Camera cameraLookingAt(const Geodetic& target, double range, Degrees heading, Degrees pitch,
                       const Ellipsoid& ellipsoid = kWgs84);

}  // namespace tellurion
