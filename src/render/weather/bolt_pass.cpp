#include "render/weather/bolt_pass.h"

#include <glm/common.hpp>

#include <algorithm>

#include "shaders/bolt.vert.h"
#include "shaders/streak.frag.h"

namespace tellurion {
namespace {

// The eye cannot adapt to a flash, and a true one would leave a night's frame white.
double exposedFlash(const Daylight& light) {
  constexpr double kLux = 30'000, kBrightest = 3.5;
  return 1 / (1 / (kLux * light.exposure) + 1 / kBrightest);
}

}  // namespace

std::vector<Flash> flashesIn(const SunFrame& frame) {
  const Picture& picture = frame.scene.picture;
  if (frame.environment.lightningPerMinute <= 0 || !picture.scene) return {};
  const Body& body = frame.scene.snapshot.body();
  const Ecef eye = frame.view().eye;
  const LatLon under = body.ellipsoid.toGeodetic(eye).place;
  const double base = cloudBaseOf(frame);
  // More of a storm is in sight from above it.
  const double range = 2 * scene::kLightningCountedMetres +
                       std::clamp(3 * (frame.light.eyeHeight - base), 0.0, 20e3);
  const scene::Period glowing{picture.time - scene::kLongestStrike,
                              picture.time + scene::Seconds(1e-3)};

  std::vector<Flash> flashes;
  for (const scene::Strike& strike :
       scene::strikesNear(picture.scene->settings, under, range, glowing)) {
    const double away =
        body.ellipsoid.equatorialRadius * glm::distance(upAt(under), upAt(strike.place));
    const double brightness =
        scene::brightnessOf(strike, picture.time) * (1 - glm::smoothstep(0.8, 1.0, away / range));
    if (brightness < 1e-3) continue;
    const glm::dvec3 foot =
        body.ellipsoid.toEcef({strike.place, body.geoid.seaLevel(strike.place)}) - eye;
    const glm::dmat3 axes = ecefFromLocal(strike.place) * base;
    std::vector<scene::BoltPiece> bolt = scene::boltOf(strike);
    for (scene::BoltPiece& piece : bolt) {
      piece.from = foot + axes * piece.from;
      piece.to = foot + axes * piece.to;
    }
    const glm::dvec3 source = bolt.front().from;
    flashes.push_back(
        {std::move(bolt), source, brightness, brightness * exposedFlash(frame.light)});
  }
  const auto atEye = [](const Flash& flash) {
    return flash.irradiance / (1 + glm::dot(flash.source, flash.source));
  };
  std::sort(flashes.begin(), flashes.end(),
            [&](const Flash& a, const Flash& b) { return atEye(a) > atEye(b); });
  return flashes;
}

BoltPass::BoltPass(const gpu::Device& device)
    : pipeline_(device, {.vertex = kBoltVert,
                         .fragment = kStreakFrag,
                         .blocks = {glsl::FrameParams::layout()},
                         .depth = gpu::Depth::kTest,
                         .blend = gpu::Blend::kPremultiplied}) {}

void BoltPass::record(const SunFrame& frame, const std::vector<Flash>& flashes) {
  struct Sheath {
    double metres, radiance;
  };
  // The channel, and the air that glows round it.
  constexpr std::array<Sheath, 2> kSheaths{{{2, 36}, {26, 0.22}}};
  const double overBase = frame.light.eyeHeight - cloudBaseOf(frame);
  const double unhidden = 1 - frame.environment.clouds.cover * glm::smoothstep(0., 200., overBase);

  std::vector<glm::vec4> ends;
  for (const Flash& flash : flashes) {
    for (const scene::BoltPiece& piece : flash.bolt) {
      // Later strokes follow the main channel, so the branches fade first.
      const double strength = piece.strength * (piece.strength < 1 ? flash.brightness : 1);
      for (const Sheath& sheath : kSheaths) {
        ends.emplace_back(piece.from, sheath.metres * (0.3 + 0.7 * piece.strength));
        ends.emplace_back(piece.to, sheath.radiance * strength * flash.brightness * unhidden);
      }
    }
  }
  gpu::CommandList& commands = frame.commands;
  pipeline_.bind(commands);
  pipeline_.use(
      commands,
      pipeline_.describe(commands, {{"frame", frame.scene.uniforms},
                                    {"pieces", commands.stage(std::as_bytes(std::span(ends)))}}));
  commands->draw(static_cast<std::uint32_t>(ends.size() / 2 * 3), 1, 0, 0);
}

}  // namespace tellurion
