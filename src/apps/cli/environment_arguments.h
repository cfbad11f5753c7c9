// The options for the sky, the sea and the weather.
#pragma once

#include "apps/cli/options.h"
#include "engine/world.h"
#include "scene/fields.h"
#include "terrain/camera.h"

namespace tellurion {

namespace scene {
struct WeatherPreset;
}

struct EnvironmentArguments {
  const scene::WeatherPreset* weather = nullptr;
  // By their paths. They are set after the preset, wherever they stood.
  std::vector<std::pair<std::string, std::optional<scene::FieldValue>>> fields;
  std::string option;  // One of those that were given, or empty.
};

void declareEnvironment(Options& options, EnvironmentArguments& environment);

// These options imply the Sun, and are refused with another light. Nothing leaves it to the scene.
[[nodiscard]] Result<std::optional<scene::Light>> lightFor(const EnvironmentArguments& environment,
                                                           std::optional<scene::Light> chosen);

// What an option sets loses its keyframes.
void applyEnvironment(const EnvironmentArguments& environment, const World& world,
                      const Camera& camera, scene::Settings& settings, const WarningSink& warn);

}  // namespace tellurion
