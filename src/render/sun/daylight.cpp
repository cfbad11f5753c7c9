#include "render/sun/daylight.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

#include "render/clouds/cloud_layer.h"

namespace tellurion {
namespace {

constexpr double kAstronomicalUnit = 149'597'870'700;
constexpr double kSunLux = 128'000;  // At that distance.
constexpr double kFullMoonLux = 0.32;
constexpr double kMoonMetres = 384'400e3;

// Allen's law of phases, as Krisciunas and Schaefer give it (1991).
double moonLuxAt(const glm::dvec3& moon, const glm::dvec3& toSun) {
  const double metres = glm::length(moon);
  const double phase =
      glm::degrees(std::acos(std::clamp(-glm::dot(moon, toSun) / metres, -1., 1.)));
  const double magnitudes = 0.026 * phase + 4e-9 * std::pow(phase, 4);
  return kFullMoonLux * std::pow(10, -0.4 * magnitudes) * std::pow(kMoonMetres / metres, 2);
}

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
                    const scene::Environment& environment, double lampLux) {
  Daylight light{.sky = astro::earthSkyAt(time + environment.skyShift)};
  light.air.mie *= environment.haze;
  light.toSun = glm::normalize(light.sky.sun - eye);
  light.toMoon = glm::normalize(light.sky.moon - eye);
  light.sunLux = kSunLux * std::pow(kAstronomicalUnit / glm::length(light.sky.sun), 2);
  light.moonLux = moonLuxAt(light.sky.moon, light.toSun);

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
  const double fromSun = light.sunLux * brightnessUnder(sunDegrees + reach);
  const double fromMoon = light.moonLux * brightnessUnder(elevationOf(light.toMoon) + reach);
  light.moonlit = fromMoon > 0.002 * (fromSun + kNightLux);
  light.adaptedLux = fromSun + fromMoon + 4 * kNightLux;
  light.adaptedLux *= adaptationUnder(environment.clouds, light.eyeHeight);
  light.lampLux = lampLux;
  light.adaptedLux += lampLux;
  light.exposure = exposureFor(light.adaptedLux);

  // The last sunlight has left the furthest cloud before the Moon's shadows fade in.
  const double pastDusk = -7 - (sunDegrees + dip);
  light.key = pastDusk > 0 ? light.toMoon : light.toSun;
  light.keyLux = pastDusk > 0 ? light.moonLux * std::min(pastDusk / 2, 1.0) : light.sunLux;
  return light;
}

}  // namespace tellurion
