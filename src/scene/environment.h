// The air, the water and the weather, as Light::kSun draws them.
#pragma once

#include <glm/vec2.hpp>

#include "scene/scene.h"

namespace tellurion::scene {

struct Wind {
  double metresPerSecond = 5;  // 10 m above the sea.
  Degrees from{270};
  bool operator==(const Wind&) const = default;
};

struct Clouds {
  double cover = 0;          // From 0, clear, to 1, overcast.
  double baseMetres = 3000;  // Above sea level.
  double thicknessMetres = 1200;
  double sizeMetres = 4000;  // Of a typical cloud.
  double density = 1;        // 1 for cumulus.
  double absorption = 0.2;   // From 0 to 1. It darkens their undersides.
  double softness = 0.3;     // Of their edges, from 0 to 1.
  double silverLining = 1;
  std::uint32_t seed = 1;
  bool operator==(const Clouds&) const = default;
};

struct Sea {
  double levelMetres = 0;            // Above mean sea level, for floods.
  std::optional<double> waveMetres;  // The significant height. By default the wind sets it.
  Rgba colour{10, 52, 78, 255};      // Of deep water.
  double clarityMetres = 12;         // How deep the floor shows.
  bool operator==(const Sea&) const = default;
};

struct Fog {
  double density = 0;          // 1 limits the view to 100 m, and 0.1 to 1 km.
  double topMetres = 300;      // Above sea level.
  double falloffMetres = 100;  // It thins by a factor of e in each such step above the top.
  Rgba colour{255, 255, 255, 255};
  bool operator==(const Fog&) const = default;
};

// How the far end of a shadow volume is made. All give the same picture.
enum class Extrusion : std::uint8_t { kFinite, kInfinite, kClamped };

struct Environment {
  // Added to the clock for the Sun, the Moon and the stars, so that a film can race through a day
  // while all else moves at its true speed.
  Seconds skyShift{0};
  double haze = 1;  // Multiplies the aerosol of a clear day.
  Wind wind;
  Clouds clouds;
  Sea sea;
  Fog fog;
  double rain = 0, snow = 0;  // From 0 to 1.
  double lightningPerMinute = 0;
  std::string thunder;  // A sound file, which is played for each strike.
  double thunderGain = 1;
  double cityLights = 1;
  double exposureStops = 0;  // Added to what adapts to the light.
  double bloom = 1;
  bool shadows = true;
  Extrusion shadowExtrusion = Extrusion::kInfinite;
  bool occlusion = true;
  bool buildings = false;  // Footprints stand as solids, in any light.
  friend bool operator==(const Environment& a, const Environment& b);
};

// With its keyframes applied.
Environment environmentAt(const Settings& settings, Time time);

// How far the wind has carried the air since the scene's epoch, in metres east and north.
glm::dvec2 windRun(const Settings& settings, Time time);

}  // namespace tellurion::scene
