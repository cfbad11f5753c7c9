#include "render/weather/weather_pass.h"

#include <glm/ext/matrix_transform.hpp>

#include "render/weather/weather_params.h"

namespace tellurion {
namespace {

// Koschmieder's law: a black thing is lost to sight when its contrast has fallen to 2%.
constexpr double kDepthAtVisibility = 3.912;
// The visibility in each at its heaviest.
constexpr double kFogMetres = 100, kRainMetres = 6000, kSnowMetres = 1000;

// The wind turns the noise round the Earth's axis and slides it along that. Unlike a shift east and
// north of the eye, this is the same wherever the eye is.
glm::dmat4 billowsFromEye(const SunFrame& frame) {
  const double turn = -frame.windRun.x / frame.scene.snapshot.body().ellipsoid.equatorialRadius;
  const glm::dmat3 cells =
      glm::dmat3(glm::rotate(glm::dmat4(1), turn, {0, 0, 1})) / double{glsl::kBillowMetres};
  glm::dmat4 matrix(cells);
  const glm::dvec3 eye = cells * (frame.view().eye - glm::dvec3(0, 0, frame.windRun.y));
  matrix[3] = {glm::mod(eye, double{glsl::kBillowPeriod}), 1};
  return matrix;
}

// Fog and lying snow are local, and would blank the whole globe from space.
double nearness(const SunFrame& frame) {
  return 1 - glm::smoothstep(50e3, 200e3, frame.light.eyeHeight);
}

glsl::WeatherParams paramsOf(const SunFrame& frame, const std::vector<Flash>& flashes) {
  const scene::Environment& weather = frame.environment;
  const scene::Fog& fog = weather.fog;
  const double exaggeration = frame.scene.snapshot.exaggeration();
  const auto drawn = [&](double metres) { return static_cast<float>(metres * exaggeration); };
  const auto flash = [&](std::size_t rank) {
    return rank < flashes.size() ? glm::vec4(flashes[rank].source, flashes[rank].irradiance)
                                 : glm::vec4(0);
  };
  const glm::vec3 colour = glm::vec3(fog.colour.r, fog.colour.g, fog.colour.b) / 255.0F;
  return {.billowsFromEye = billowsFromEye(frame),
          .flash = flash(0),
          .secondFlash = flash(1),
          .fogColour = colour * colour,
          .fogExtinction = static_cast<float>(fogExtinctionOf(frame)),
          .fogTop = drawn(fog.topMetres),
          .fogFalloff = drawn(std::max(fog.falloffMetres, 0.1)),
          .billowHeight = drawn(std::clamp(0.3 * fog.topMetres, 1.0, 210.0)),
          .showerExtinction = static_cast<float>(showerExtinctionOf(frame)),
          .cloudBase = static_cast<float>(cloudBaseOf(frame)),
          .cloudCover = static_cast<float>(weather.clouds.cover),
          .seaLevel = drawn(weather.sea.levelMetres),
          .wetness = static_cast<float>((1 - std::exp(-6 * weather.rain)) * nearness(frame)),
          .snowCover = static_cast<float>(weather.snow * nearness(frame))};
}

bool hasShowers(const scene::Environment& weather) {
  return weather.rain > 0 || weather.snow > 0;
}

}  // namespace

double fogExtinctionOf(const SunFrame& frame) {
  return kDepthAtVisibility * frame.environment.fog.density / kFogMetres *
         std::pow(nearness(frame), 4);
}

// From above, showers are under their clouds, and not a haze over the whole globe.
double showerExtinctionOf(const SunFrame& frame) {
  const scene::Environment& weather = frame.environment;
  const double overBase = frame.light.eyeHeight - cloudBaseOf(frame);
  return kDepthAtVisibility * (1 - glm::smoothstep(0.0, 1500.0, overBase)) *
         (weather.rain / kRainMetres + std::pow(weather.snow, 2.5) / kSnowMetres);
}

void WeatherPass::prepare(const SunFrame& frame) {
  const scene::Environment& weather = frame.environment;
  flashes_ = flashesIn(frame);
  frame.publishUniforms("weather", paramsOf(frame, flashes_));
  const std::uint32_t octaves = frame.scene.quality == Quality::kLow ? 4 : 5;
  gpu::Published& published = frame.commands.published();
  published.option("kFogOctaves", fogExtinctionOf(frame) > 1e-9 ? octaves : 0);
  published.option("kShowers", hasShowers(weather));
  published.option("kLightning", weather.lightningPerMinute > 0);
}

void WeatherPass::record(const SunFrame& frame, const LitImages& images) {
  const bool falling =
      hasShowers(frame.environment) && frame.light.eyeHeight < cloudBaseOf(frame) + kDropsReach;
  if (!falling && flashes_.empty()) return;
  frame.commands.beginDrawing(images.moreLight());
  if (!flashes_.empty()) {
    if (!bolts_) bolts_.emplace(device_);
    bolts_->record(frame, flashes_);
  }
  if (falling) {
    if (!drops_) drops_.emplace(device_);
    drops_->record(frame);
  }
  frame.commands.finishDrawing();
  frame.commands.mark("weather");
}

}  // namespace tellurion
