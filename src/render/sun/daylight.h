#pragma once

#include "astro/atmosphere.h"
#include "render/space/eclipse.h"
#include "scene/environment.h"
#include "terrain/body.h"

namespace tellurion {

// What starlight and airglow cast on the ground.
inline constexpr double kNightLux = 0.003;

// The light round an eye, which does not depend on where it looks. Directions are unit vectors in
// ECEF, and illuminances hold above the air.
struct Daylight {
  std::shared_ptr<const SpaceView> space;
  Atmosphere air;
  bool airless = false;  // Then `air` holds nothing.
  // The Sun is the body's own star, and the Moon the brightest of its planet and moons.
  glm::dvec3 toSun, toMoon;
  double sunLux, moonLux;
  bool moonlit;  // The Moon adds enough to be worth its cost.

  std::optional<Occluder> eclipse;  // Whose shadow is on the body.

  // The one that lights surfaces and casts shadows: the Sun, or after dusk the Moon.
  glm::dvec3 key;
  double keyLux;

  // What an eye here would adapt to, and the factor that turns cd/m² into the frame's light, in
  // which 1 is about white.
  double adaptedLux;
  double exposure;
  double lampLux;  // The lamps' part of the first.

  // Stretching z makes the body a sphere. These hold there.
  double eyeHeight;            // Above sea level.
  glm::dmat3 sphereFromTable;  // Its z is up, and the Sun is over its x.
};

// `time` is the scene's clock. `lampLux` is what lamps add to the light that the eye adapts to.
// Without `space` it takes the built-in bodies.
Daylight daylightAt(const Ecef& eye, const Body& body, scene::Time time,
                    const scene::Environment& environment, double lampLux = 0,
                    std::shared_ptr<const SpaceView> space = nullptr);

}  // namespace tellurion
