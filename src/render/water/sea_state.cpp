#include "render/water/sea_state.h"

#include <glm/exponential.hpp>

#include "render/water/wave_patches.h"
#include "scene/waves.h"

namespace tellurion {
namespace {

constexpr double kSurfSeconds = 8;

// With the slopes along its crests, which are about a third of those across them.
double meanSquareSlopeOf(const scene::WaveTrain& train) {
  return 1.1 * std::pow(2 * std::numbers::pi / train.wavelength * train.metres, 2);
}

glm::mat4 packed(const scene::WaveTrain& train) {
  return glm::dmat4(
      glm::dvec4(train.uvFromMetres[0], train.uvFromMetres[1]), glm::dvec4(train.uv, train.turn),
      glm::dvec4(train.wavelength, train.metres, meanSquareSlopeOf(train), 0), glm::dvec4(0));
}

void setWaves(glsl::WaterParams& params, const scene::Waves& waves, double wind) {
  const std::array trains{&params.train0, &params.train1, &params.train2, &params.train3,
                          &params.train4, &params.train5, &params.train6, &params.train7,
                          &params.train8, &params.train9, &params.train10};
  static_assert(trains.size() == scene::Waves::kTrains);
  double slopes = 0;
  for (std::size_t i = 0; i < trains.size(); ++i) {
    *trains[i] = packed(waves.trains[i]);
    slopes += meanSquareSlopeOf(waves.trains[i]);
  }
  params.gusts = packed(waves.gusts[0]);
  params.squalls = packed(waves.gusts[1]);
  params.froth = packed(waves.froth);
  params.waveMetres = static_cast<float>(waves.significantMetres);
  params.ripples =
      static_cast<float>(std::max(waves.meanSquareSlope - slopes, 0.03 * waves.meanSquareSlope));
  params.slopes = static_cast<float>(slopes) + params.ripples;
  // Monahan and O'Muircheartaigh's cover (1980), none in a gentle breeze, and the deviate that a
  // normal variable passes so often, by Shore's approximation.
  const double cover =
      std::clamp(3.84e-6 * std::pow(wind, 3.41) * glm::smoothstep(4.0, 10.0, wind), 1e-7, 0.3);
  params.whitecaps = static_cast<float>(cover);
  params.breaking = static_cast<float>(5.5556 * (1 - std::pow(cover / (1 - cover), 0.1186)));
}

void setColour(glsl::WaterParams& params, const scene::Sea& sea) {
  const glm::vec3 colour =
      glm::max(glm::vec3(sea.colour.r, sea.colour.g, sea.colour.b), 4.0F) / 255.0F;
  params.albedo = colour * colour;
  // Deep water has the colour that it absorbs least. A tenth of that comes back from `clarity`.
  const float most = std::max({colour.r, colour.g, colour.b});
  params.extinction = glm::pow(most / colour, glm::vec3(0.65F)) *
                      static_cast<float>(1.2 / std::max(sea.clarityMetres, 0.01));
}

}  // namespace

glsl::WaterParams waterParams(const SunFrame& frame) {
  const Snapshot& snapshot = frame.scene.snapshot;
  const scene::Environment& environment = frame.environment;
  const Geodetic eye = snapshot.body().ellipsoid.toGeodetic(frame.view().eye);
  const glm::dmat3 local = ecefFromLocal(eye.place);
  const scene::Waves waves = scene::wavesAround(eye.place, environment, frame.elapsed);
  glsl::WaterParams params{
      .east = local[0],
      .north = local[1],
      .seaLevel = static_cast<float>(environment.sea.levelMetres),
      .eyeDepth = -1e4,
      .surf = static_cast<float>(glm::fract(frame.elapsed.count() / kSurfSeconds)),
      .pixel = static_cast<float>(frame.view().pixelMetres(1))};
  setWaves(params, waves, environment.wind.metresPerSecond);
  setColour(params, environment.sea);
  const double reach = WavePatches::reachOf(waves.trains[0].wavelength, frame.scene.quality);
  params.reach = static_cast<float>(reach);

  if (const double depth = snapshot.waterDepthAt(eye.place); depth > 0) {
    const double level = snapshot.heightAt(eye.place).metres;
    const bool lake = std::abs(level - environment.sea.levelMetres) > 0.3;
    const double surface =
        level * snapshot.exaggeration() + (lake ? 0 : waves.heightAt({0, 0}, depth));
    params.eyeDepth =
        static_cast<float>(surface - snapshot.body().geoid.toMsl(eye.height, eye.place).metres);
    params.eyeInLake = lake ? 1 : 0;
  }
  return params;
}

}  // namespace tellurion
