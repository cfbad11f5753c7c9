// Named kinds of weather, for the command line, the viewer and scripts.
#pragma once

#include <span>

#include "base/result.h"
#include "scene/environment.h"

namespace tellurion::scene {

// The heights of the ground around a view, in metres above sea level.
struct Relief {
  double low = 0, high = 0;
};

// The ground that clouds stand over, which leaves them above most summits, and that which fog lies
// on, so that it fills the valleys.
double cloudFloor(Relief relief);
double fogFloor(Relief relief);

struct WeatherPreset {
  std::string_view name;  // "valley-fog".
  double haze = 1, windMetresPerSecond = 5;
  Clouds clouds;  // Its base counts from the ground.
  Fog fog;        // And so does its top.
  double rain = 0, snow = 0, lightningPerMinute = 0;
};

std::span<const WeatherPreset> weatherPresets();

// Spaces and underscores count as hyphens. The error lists the names.
[[nodiscard]] Result<const WeatherPreset*> weatherNamed(std::string_view name);

// Sets the haze, wind speed, clouds, fog, rain, snow and lightning, and removes their keyframes.
// The clouds and the fog are put at heights that suit the relief.
void setWeather(Settings& settings, const WeatherPreset& preset, Relief relief);

}  // namespace tellurion::scene
