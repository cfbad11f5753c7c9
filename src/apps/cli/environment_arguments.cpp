#include "apps/cli/environment_arguments.h"

#include <algorithm>

#include "base/text.h"
#include "engine/quantities.h"
#include "engine/viewed_place.h"
#include "scene/animation.h"

namespace tellurion {
namespace {

using scene::FieldValue;

struct FieldOption {
  const char *name, *type, *path, *help;
};

constexpr auto kFieldOptions = std::to_array<FieldOption>({
    {"--clouds", "COVER", "clouds.cover",
     "0 to 1, a percentage, or clear, few, scattered, broken or overcast"},
    {"--cloud-base", "LENGTH", "clouds.base_m", "Above sea level"},
    {"--cloud-thickness", "LENGTH", "clouds.thickness_m", "From their base to their tops"},
    {"--wind", "SPEED", "wind.speed_mps", "In m/s, or end in kn, km/h or mph (default 5)"},
    {"--wind-from", "ANGLE", "wind.from_deg", "Clockwise from north (default 270)"},
    {"--haze", "FACTOR", "haze", "Multiplies that of a clear day (default 1)"},
    {"--fog", "DENSITY", "fog.density", "1 limits the view to 100 m, and 0.1 to 1 km"},
    {"--fog-top", "LENGTH", "fog.top_m", "Above sea level"},
    {"--fog-colour", "'#rrggbb'", "fog.colour", "Default white"},
    {"--rain", "AMOUNT", "rain", "0 to 1"},
    {"--snow", "AMOUNT", "snow", "0 to 1"},
    {"--lightning", "RATE", "lightning_per_min", "Flashes a minute"},
    {"--sea-level", "LENGTH", "sea.level_m", "Raises or lowers the sea"},
    {"--waves", "LENGTH", "sea.waves_m", "Their significant height (default: by the wind)"},
    {"--city-lights", "FACTOR", "city_lights", "0 puts them out (default 1)"},
    {"--exposure", "STOPS", "exposure_stops", "Brighter, or if negative darker"},
    {"--bloom", "FACTOR", "bloom", "The glow round bright things (default 1)"},
    {"--no-shadows", "", "shadows", "Leave out cast shadows"},
    {"--no-occlusion", "", "occlusion", "Leave out ambient occlusion"},
});

// The words for cover are those of weather reports, at the middle of their eighths.
constexpr auto kCoverWords =
    std::to_array<std::pair<std::string_view, double>>({{"none", 0},
                                                        {"clear", 0},
                                                        {"few", 0.2},
                                                        {"scattered", 0.45},
                                                        {"broken", 0.75},
                                                        {"overcast", 1}});
constexpr auto kSpeedUnits =
    std::to_array<std::pair<std::string_view, double>>({{"m/s", 1},
                                                        {"kn", 1852.0 / 3600},
                                                        {"kt", 1852.0 / 3600},
                                                        {"km/h", 1 / 3.6},
                                                        {"mph", 0.44704}});

// Nothing if the text has none of the words and units that the field takes.
std::optional<double> quantityIn(const scene::Field& field, const std::string& text) {
  const auto scaled = [&](std::string_view unit, double factor) -> std::optional<double> {
    if (!text.ends_with(unit)) return std::nullopt;
    const auto number =
        numberIn(trimmed(std::string_view(text).substr(0, text.size() - unit.size())));
    return number ? std::optional(*number * factor) : std::nullopt;
  };
  if (field.path.ends_with("_m")) {
    if (const auto metres = parseLength(text)) return *metres;
  } else if (field.path.ends_with("_mps")) {
    for (const auto& [unit, factor] : kSpeedUnits) {
      if (const auto speed = scaled(unit, factor)) return speed;
    }
  } else if (field.path == "clouds.cover") {
    for (const auto& [word, cover] : kCoverWords) {
      if (text == word) return cover;
    }
  }
  return field.limits.most == 1 ? scaled("%", 0.01) : std::nullopt;
}

Result<> take(EnvironmentArguments& environment, const char* option, std::string_view path,
              const std::string& text) {
  const auto field = scene::fieldNamed(scene::environmentFields(), path);
  if (!field) return fail(ErrorKind::kUsage, "{}", field.error().message);
  const auto quantity = quantityIn(**field, lowerCase(text));
  const auto value = scene::parseField(**field, quantity ? fmt::format("{}", *quantity) : text);
  if (!value && path == "clouds.cover") {
    return fail(ErrorKind::kUsage,
                "'{}' is not a cover. Use 0 to 1, a percentage such as 40%, or clear, few, "
                "scattered, broken or overcast.",
                text);
  }
  if (!value) return failure(value);
  environment.option = option;
  environment.fields.emplace_back(path, *value);
  return {};
}

bool isGiven(const EnvironmentArguments& environment, std::string_view path) {
  return std::ranges::any_of(environment.fields,
                             [&](const auto& field) { return field.first == path; });
}

}  // namespace

void declareEnvironment(Options& options, EnvironmentArguments& environment) {
  options.heading("Sky, sea and weather (each implies --light sun)");
  options.add("--weather", "PRESET",
              "clear, hazy, fair, cloudy, overcast, fog, valley-fog, rain, storm or snow",
              [&environment](const std::string& name) {
                return scene::weatherNamed(name).map([&](const scene::WeatherPreset* preset) {
                  environment.weather = preset;
                  environment.option = "--weather";
                });
              });
  for (const FieldOption& option : kFieldOptions) {
    options.add(option.name, option.type, option.help,
                [&environment, option](const std::string& text) {
                  return take(environment, option.name, option.path, *option.type ? text : "off");
                });
  }
  options
      .add("--set", "NAME=VALUE",
           "Any property of the environment, as clouds.softness=0.5 (repeats)",
           [&environment](const std::string& text) -> Result<> {
             const std::size_t equals = text.find('=');
             if (equals == std::string::npos)
               return fail(ErrorKind::kUsage, "'{}' has no value. Write it as clouds.softness=0.5.",
                           text);
             return take(environment, "--set", trimmed(std::string_view(text).substr(0, equals)),
                         text.substr(equals + 1));
           })
      .repeats = true;
}

Result<std::optional<scene::Light>> lightFor(const EnvironmentArguments& environment,
                                             std::optional<scene::Light> chosen) {
  if (environment.option.empty()) return chosen;
  if (chosen.value_or(scene::Light::kSun) == scene::Light::kSun)
    return std::optional(scene::Light::kSun);
  return fail(ErrorKind::kUsage,
              "{} shows only in sunlight. Leave out --light, or give --light sun.",
              environment.option);
}

void applyEnvironment(const EnvironmentArguments& environment, const World& world,
                      const Camera& camera, scene::Settings& settings, const WarningSink& warn) {
  if (environment.option.empty()) return;
  if (camera.projection == Projection::kMap && warn)
    warn(fmt::format("{} does not show on a 2D map, which is hillshaded.", environment.option));

  // Clouds and fog that are new to the scene would otherwise lie inside high ground.
  const scene::Environment usual;
  scene::Environment result = settings.environment ? *settings.environment : usual;
  const bool newClouds = isGiven(environment, "clouds.cover") && result.clouds == usual.clouds;
  const bool newFog = isGiven(environment, "fog.density") && result.fog == usual.fog;
  if (environment.weather || newClouds || newFog) {
    const scene::Relief relief = reliefInView(world, camera);
    if (environment.weather) {
      scene::setWeather(settings, *environment.weather, relief);
      result = *settings.environment;
    } else {
      if (newClouds)
        result.clouds.baseMetres =
            std::max(usual.clouds.baseMetres, scene::cloudFloor(relief) + 1000);
      if (newFog) result.fog.topMetres += scene::fogFloor(relief);
    }
  }
  for (const auto& [path, value] : environment.fields) {
    std::ignore = scene::setField(result, path, value);  // It was checked when it was parsed.
    settings.animation = withoutChannel(settings.animation, path);
  }
  settings.environment = result;
}

}  // namespace tellurion
