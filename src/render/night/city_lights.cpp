#include "render/night/city_lights.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

#include "render/night/city_fabric.h"
#include "render/night/night_data.h"
#include "render/night/night_params.h"

namespace tellurion {
namespace {

// Whether the Sun has set on any ground within the eye's horizon.
bool nightInSight(const Daylight& light, double radius) {
  constexpr Degrees kBeyondHorizon(2);  // High ground shows over it.
  const double dip = std::acos(radius / (radius + std::max(light.eyeHeight, 0.0)));
  return glm::dot(light.sphereFromTable[2], light.toSun) <
         std::sin(std::min(dip + kBeyondHorizon.radians(), std::numbers::pi / 2));
}

std::uint32_t tapsAt(Quality quality) {
  if (quality == Quality::kLow) return 1;
  return quality == Quality::kMedium ? 3 : 6;
}

}  // namespace

void CityLights::prepare(const SunFrame& frame) {
  const View& view = frame.view();
  const Body& body = frame.scene.snapshot.body();
  const bool lit = frame.environment.cityLights > 0 &&
                   nightInSight(frame.light, body.ellipsoid.equatorialRadius);
  if (lit && !fabric_) {
    map_.emplace(device_, frame.commands, readNightMap("city-lights.webp"));
    fabric_.emplace(device_, frame.commands, cityFabric());
  }

  gpu::Published& published = frame.commands.published();
  published.option("kCityTaps", lit ? tapsAt(frame.scene.quality) : 0);
  published.resource("cityMap", lit ? map_->sampled() : frame.smooth(frame.blank));
  published.resource("cityFabric", lit ? fabric_->sampled() : frame.smooth(frame.blank));

  const Ellipsoid& ellipsoid = body.ellipsoid;
  const double onSphere = glm::length(view.eye * glm::dvec3(1, 1, 1 / (1 - ellipsoid.flattening)));
  frame.publishUniforms(
      "city", glsl::CityParams{.eye = glm::mod(view.eye, double{glsl::kTownsMetres}),
                               .seaLevel = static_cast<float>(onSphere - frame.light.eyeHeight -
                                                              ellipsoid.equatorialRadius),
                               .brightness = static_cast<float>(frame.environment.cityLights),
                               .pixelAngle = static_cast<float>(view.pixelMetres(1))});
}

}  // namespace tellurion
