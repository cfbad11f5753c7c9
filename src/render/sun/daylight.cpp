#include "render/sun/daylight.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

#include "render/clouds/cloud_layer.h"

namespace tellurion {
namespace {

constexpr double kSunLux = 128'000;  // At the Earth.

// How bright a clear landscape and its sky are, as a share of the source's light.
double brightnessUnder(double degrees) {
  constexpr std::array<std::array<double, 2>, 13> kLux{{{-18, 0.0004},
                                                        {-15, 0.006},
                                                        {-12, 0.07},
                                                        {-9, 1.1},
                                                        {-6, 22},
                                                        {-4, 160},
                                                        {-2, 900},
                                                        {0, 3400},
                                                        {2, 9000},
                                                        {5, 20'000},
                                                        {10, 38'000},
                                                        {30, 80'000},
                                                        {90, 125'000}}};
  degrees = std::clamp(degrees, kLux.front()[0], kLux.back()[0]);
  const auto* above = std::find_if(kLux.begin() + 1, kLux.end() - 1,
                                   [&](const auto& entry) { return entry[0] >= degrees; });
  const auto& below = above[-1];
  const double share = (degrees - below[0]) / ((*above)[0] - below[0]);
  return below[1] * std::pow((*above)[1] / below[1], share) / kSunLux;
}

// Without air there is no twilight, but peaks stay lit for some degrees.
double bareBrightnessUnder(double degrees) {
  return std::max(std::sin(glm::radians(std::min(degrees, 90.0))), 0.2) *
         std::pow(1e-9, 1 - glm::smoothstep(-9.0, -3.0, degrees));
}

std::shared_ptr<const SpaceView> builtInSpace(const Ecef& eye, const Body& body, astro::Utc time) {
  return std::make_shared<const SpaceView>(astro::SolarSystem::builtIn().value(), body.name, eye,
                                           time);
}

void findSources(Daylight& light, const Ecef& eye) {
  const SpaceView& space = *light.space;
  const SeenBody& home = *space.home;
  light.toSun = glm::normalize(home.star->centre - eye);
  light.sunLux = home.star->luxAt(eye);
  light.toMoon = -light.toSun;
  for (const SeenBody* other : space.familyOf(home)) {
    if (other->lux() <= light.moonLux) continue;
    light.toMoon = glm::normalize(other->centre - eye);
    light.moonLux = other->lux();
  }
  const std::vector<Occluder> occluders = occludersOf(space, home, 1.02 * home.radius());
  if (!occluders.empty()) light.eclipse = occluders.front();
}

// The eye follows an eclipse less than it does the dusk, which is slower. From high up there is
// still the daylight round the shadow.
double adaptationUnderEclipse(const Daylight& light, const Ecef& eye) {
  if (!light.eclipse) return 1;
  const Ecef below = eye - light.sphereFromTable[2] * std::max(light.eyeHeight, 0.0);
  const double showing = starShowingAt(below, *light.space->home->star, *light.eclipse);
  const double near = 1 - glm::smoothstep(20e3, 300e3, light.eyeHeight);
  const double whole = light.space->home->sunlit;
  return std::pow(std::max(std::pow(showing / whole, near) * whole, 3e-4), 0.8);
}

// The eye adapts only in part, so dusk and night stay darker than day.
double exposureFor(double lux) {
  constexpr double kWhiteUnderNoon = 1.9;
  constexpr double kAdaptation = 0.88;
  return kWhiteUnderNoon * std::numbers::pi / kSunLux * std::pow(kSunLux / lux, kAdaptation);
}

glm::dmat3 frameUnder(const glm::dvec3& up, const glm::dvec3& towards) {
  glm::dvec3 across = glm::cross(up, towards);
  if (glm::length(across) < 1e-9) across = glm::cross(up, glm::dvec3(up.z, up.x, -up.y));
  across = glm::normalize(across);
  return {glm::cross(across, up), across, up};
}

}  // namespace

Daylight daylightAt(const Ecef& eye, const Body& body, scene::Time time,
                    const scene::Environment& environment, double lampLux,
                    std::shared_ptr<const SpaceView> space) {
  Daylight light{.space = space ? std::move(space)
                                : builtInSpace(eye, body, time + environment.skyShift)};
  const std::optional<Atmosphere>& air = light.space->home->body->atmosphere;
  light.airless = !air;
  light.air = air.value_or(
      Atmosphere{.rayleigh = glm::dvec3(0), .mie = glm::dvec3(0), .ozone = glm::dvec3(0)});
  light.air.mie *= environment.haze;
  findSources(light, eye);

  const Ellipsoid& ellipsoid = body.ellipsoid;
  const LatLon place = ellipsoid.toGeodetic(eye).place;
  const glm::dvec3 onSphere = eye * glm::dvec3(1, 1, 1 / (1 - ellipsoid.flattening));
  const double radius = ellipsoid.equatorialRadius + body.geoid.seaLevel(place).metres;
  light.eyeHeight = glm::length(onSphere) - radius;
  light.sphereFromTable = frameUnder(glm::normalize(onSphere), light.toSun);

  // From high up, what counts is the brightest part of what lies within the horizon.
  const double dip = glm::degrees(std::acos(radius / (radius + std::max(light.eyeHeight, 0.0))));
  const double reach = dip * std::lerp(0.5, 1.25, std::min(dip / 20, 1.0));
  const auto elevationOf = [&](const glm::dvec3& towards) {
    return glm::degrees(std::asin(std::clamp(glm::dot(upAt(place), towards), -1.0, 1.0)));
  };
  const double sunDegrees = elevationOf(light.toSun);
  const auto brightness = light.airless ? bareBrightnessUnder : brightnessUnder;
  const double remote = light.space->home->isStar() ? 1 : light.space->remoteness();
  const double fromSun =
      light.sunLux *
      std::lerp(brightness(sunDegrees + reach) * adaptationUnderEclipse(light, eye), 1.0, remote);
  const double fromMoon = light.moonLux * brightness(elevationOf(light.toMoon) + reach);
  light.moonlit = fromMoon > 0.002 * (fromSun + kNightLux);
  light.adaptedLux = fromSun + fromMoon + 4 * kNightLux;
  light.adaptedLux *= adaptationUnder(environment.clouds, light.eyeHeight);
  light.lampLux = lampLux;
  light.adaptedLux += lampLux;
  light.exposure = exposureFor(light.adaptedLux);
  // Noon is noon, however far off the Sun is.
  if (!body.isEarth() || remote > 0) {
    light.exposure *= std::pow(kSunLux / light.sunLux, 0.11 * fromSun / light.adaptedLux);
  }
  // Ice would be burnt out.
  constexpr double kBrightestGround = 0.42;
  if (!body.isEarth() && remote < 1) {
    light.exposure *= std::min(kBrightestGround / light.space->home->body->geometricAlbedo, 1.0);
  }

  // The last sunlight has left the furthest cloud before the Moon's shadows fade in.
  const double pastDusk = -7 - (sunDegrees + dip);
  light.key = pastDusk > 0 ? light.toMoon : light.toSun;
  light.keyLux = pastDusk > 0 ? light.moonLux * std::min(pastDusk / 2, 1.0) : light.sunLux;
  if (pastDusk > 0) light.eclipse.reset();
  return light;
}

}  // namespace tellurion
