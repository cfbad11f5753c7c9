#include "scene/weather.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "scene/animation.h"

namespace tellurion::scene {
namespace {

// clang-format off
constexpr auto kPresets = std::to_array<WeatherPreset>({
    {.name = "clear", .haze = 0.6, .windMetresPerSecond = 3},
    {.name = "hazy", .haze = 5, .windMetresPerSecond = 2},
    {.name = "fair", .clouds = {.cover = 0.3, .baseMetres = 1600, .thicknessMetres = 900, .sizeMetres = 3000}},
    {.name = "cloudy", .haze = 1.5, .windMetresPerSecond = 7,
     .clouds = {.cover = 0.65, .baseMetres = 1400, .thicknessMetres = 1400, .sizeMetres = 5000, .absorption = 0.3}},
    {.name = "overcast", .haze = 2.5, .windMetresPerSecond = 6,
     .clouds = {.cover = 1, .baseMetres = 1100, .thicknessMetres = 900, .sizeMetres = 6000, .absorption = 0.3, .softness = 0.6}},
    {.name = "fog", .haze = 3, .windMetresPerSecond = 1,
     .fog = {.density = 0.15, .topMetres = 250, .falloffMetres = 150}},
    {.name = "valley-fog", .windMetresPerSecond = 1,
     .fog = {.density = 0.2, .topMetres = 40, .falloffMetres = 40}},
    {.name = "rain", .haze = 4, .windMetresPerSecond = 9,
     .clouds = {.cover = 0.97, .baseMetres = 900, .thicknessMetres = 2000, .sizeMetres = 6000, .absorption = 0.45, .softness = 0.5},
     .rain = 0.5},
    {.name = "storm", .haze = 4, .windMetresPerSecond = 20,
     .clouds = {.cover = 0.97, .baseMetres = 700, .thicknessMetres = 4000, .sizeMetres = 7000, .density = 1.5, .absorption = 0.7},
     .rain = 0.9, .lightningPerMinute = 10},
    {.name = "snow", .haze = 3, .windMetresPerSecond = 4,
     .clouds = {.cover = 0.95, .baseMetres = 900, .thicknessMetres = 1200, .sizeMetres = 6000, .softness = 0.7},
     .snow = 0.6}});
// clang-format on

bool isWeather(std::string_view property) {
  for (const char* start : {"haze", "wind.speed", "clouds.", "fog.", "rain", "snow", "lightning"}) {
    if (property.starts_with(start)) return true;
  }
  return false;
}

double levelIn(Relief relief, double share) {
  constexpr double kHighest = 15000;
  return std::clamp(10 * std::round(std::lerp(relief.low, relief.high, share) / 10), 0.0, kHighest);
}

}  // namespace

double cloudFloor(Relief relief) {
  return levelIn(relief, 0.8);
}

double fogFloor(Relief relief) {
  return levelIn(relief, 0.25);
}

std::span<const WeatherPreset> weatherPresets() {
  return kPresets;
}

Result<const WeatherPreset*> weatherNamed(std::string_view name) {
  std::string wanted = lowerCase(name), names;
  std::ranges::replace_if(
      wanted, [](char c) { return c == ' ' || c == '_'; }, '-');
  for (const WeatherPreset& preset : kPresets) {
    if (preset.name == wanted) return &preset;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", preset.name);
  }
  return fail(ErrorKind::kUsage, "'{}' is not a kind of weather. Use one of {}.", name, names);
}

void setWeather(Settings& settings, const WeatherPreset& preset, Relief relief) {
  Environment environment = settings.environment ? *settings.environment : Environment();
  environment.haze = preset.haze;
  environment.wind.metresPerSecond = preset.windMetresPerSecond;
  const std::uint32_t seed = environment.clouds.seed;
  environment.clouds = preset.clouds;
  environment.clouds.seed = seed;
  environment.clouds.baseMetres += cloudFloor(relief);
  environment.fog = preset.fog;
  environment.fog.topMetres += fogFloor(relief);
  environment.rain = preset.rain;
  environment.snow = preset.snow;
  environment.lightningPerMinute = preset.lightningPerMinute;
  settings.environment = environment;
  for (const Field& field : environmentFields()) {
    if (isWeather(field.path)) settings.animation = withoutChannel(settings.animation, field.path);
  }
}

}  // namespace tellurion::scene
