#include "scene/environment.h"

#include <cmath>

namespace tellurion::scene {

bool operator==(const Environment& a, const Environment& b) = default;

Environment environmentAt(const Settings& settings, Time /*time*/) {
  return settings.environment ? *settings.environment : Environment();
}

glm::dvec2 windRun(const Settings& settings, Time time) {
  const Wind wind = environmentAt(settings, time).wind;
  return -glm::dvec2(std::sin(wind.from.radians()), std::cos(wind.from.radians())) *
         wind.metresPerSecond * (time - settings.epoch).count();
}

}  // namespace tellurion::scene
