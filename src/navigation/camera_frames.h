// Carries a camera from one body to another.
#pragma once

#include <string>
#include <string_view>

#include "astro/solar_system.h"
#include "terrain/camera.h"

namespace tellurion {

// In both, `home` is the body that an empty Camera::body stands for.

// The same eye and the same view at `time`, in the frame of `body`, which the result names. The eye
// is good to about 1e-15 of its distance from the farther of the two bodies.
[[nodiscard]] Result<Camera> inFrameOf(const astro::SolarSystem& system, const Camera& camera,
                                       std::string_view home, std::string_view body,
                                       astro::Utc time);

// The body whose ground should be drawn: one that is near for its size. The camera keeps its own
// until another is clearly better, so that it does not flicker between two.
[[nodiscard]] Result<std::string> bodyFor(const astro::SolarSystem& system, const Camera& camera,
                                          std::string_view home, astro::Utc time);

}  // namespace tellurion
