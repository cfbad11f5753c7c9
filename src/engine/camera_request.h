#pragma once

#include <glm/vec2.hpp>

#include <optional>

#include "engine/stated_position.h"
#include "engine/world.h"
#include "terrain/camera.h"

namespace tellurion {

// A camera as users state it. With neither `at` nor `lookAt`, it frames the inputs.
struct CameraRequest {
  std::optional<StatedPosition> at;
  std::optional<StatedHeight> altitude;

  std::optional<StatedPosition> lookAt;  // A point on the ground.
  std::optional<double> range;  // Metres from it. By default, a named place fills the view.

  std::optional<Degrees> heading;
  std::optional<Degrees> pitch;
  Degrees roll;
  Degrees fov{60};
  Projection projection = Projection::kPerspective;
  std::string body;  // That `at` and `lookAt` are on. By default the world's own.

  WarningSink warn;  // Hears which place a name was taken for, if that was not plain.
};

// Heights above ground count from the ground as drawn: exaggerated, and the sea at its level.
// It reads the inputs, and fails where they are damaged.
[[nodiscard]] Result<Camera> resolveCamera(const World& world, const CameraRequest& request,
                                           glm::ivec2 size, double exaggeration = 1);

// Where a view of `bounds` is aimed. For the whole Earth, that is the side with most land.
LatLon middleOf(const Bounds& bounds);

// Shows all of `bounds`: a region obliquely, a continent from above. Of `request` it takes the
// angles and the projection.
[[nodiscard]] Result<Camera> cameraFraming(const World& world, const Bounds& bounds,
                                           glm::ivec2 size, double exaggeration = 1,
                                           const CameraRequest& request = {});

}  // namespace tellurion
