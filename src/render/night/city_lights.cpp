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

glm::vec4 CityLights::publishTowns(const SunFrame& frame, bool lit) {
  const LatLon place = frame.scene.snapshot.body().ellipsoid.toGeodetic(frame.view().eye).place;
  const double reach = townReachMetres(place);
  if (!lit || reach <= std::max(frame.light.eyeHeight, 0.0)) {
    frame.commands.published().resource("cityTowns", frame.smooth(frame.blank));
    return {0, 0, 1, 0};
  }
  if (const TownWindow window = townWindowAround(place); !towns_ || window != window_) {
    if (!places_) places_ = openBuiltInTowns();
    towns_ = std::make_shared<MippedMap>(device_, frame.commands, drawTowns(*places_, window));
    window_ = window;
  }
  frame.commands.keepUntilDone(towns_);
  frame.commands.published().resource("cityTowns", towns_->sampled());
  return {glm::dvec3(window_.x, window_.y, TownWindow::kTiles) / double{1 << TownWindow::kLevel},
          reach};
}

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
                               .townWindow = publishTowns(frame, lit),
                               .brightness = static_cast<float>(frame.environment.cityLights),
                               .pixelAngle = static_cast<float>(view.pixelMetres(1))});
}

}  // namespace tellurion
