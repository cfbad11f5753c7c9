#include "render/pulses/pulse_pass.h"

#include "render/contours/contour_pass.h"
#include "render/pulses/wave.h"
#include "scene/motion.h"
#include "shaders/pulse.frag.h"

namespace tellurion {
namespace {

// How far the glow shows ahead of the front, as a fraction of the reach.
constexpr double kGlowAhead = 0.08;

LatLon centreOf(const Pulse& pulse, const Picture& picture) {
  if (!pulse.follows || !picture.scene) return pulse.origin;
  const scene::ItemPtr item = scene::findItem(*picture.scene, pulse.follows);
  return item ? scene::positionAt(*picture.scene, *item, picture.time).place : pulse.origin;
}

// Whether some of a box lies between two distances from the vertical through `origin`.
bool touchesBand(const TileBox& box, const Ecef& origin, const glm::dvec3& up, double inner,
                 double outer) {
  const glm::dvec3 offset = box.centre - origin;
  const double rise = glm::dot(offset, up);
  // The vertical comes out again on the far side.
  if (rise + box.reach(up) < -glm::length(origin) / 2) return false;
  const glm::dvec3 aside = offset - up * rise;
  const double away = glm::length(aside);
  return away + glm::length(box.halfSize) >= inner &&
         (away <= outer || away - box.reach(aside / away) <= outer);
}

}  // namespace

PulsePass::PulsePass(const gpu::Device& device)
    : ground_(device, GroundPipeline::overGround(kPulseFrag, {"kHdrTarget", "kCubic"})) {}

void PulsePass::record(const SceneFrame& frame, const TilePools& pools, double intervalMetres) {
  const std::span pulses(frame.picture.pulses);
  for (const Pulse& pulse : pulses.last(std::min(pulses.size(), kMostPulses))) {
    record(pulse, frame, pools, intervalMetres);
  }
}

void PulsePass::record(const Pulse& pulse, const SceneFrame& frame, const TilePools& pools,
                       double intervalMetres) {
  const Wave wave = waveOf(pulse);
  if (wave.strength == 0) return;
  const Snapshot& snapshot = frame.snapshot;
  const View& view = snapshot.view();
  const LatLon place = centreOf(pulse, frame.picture);
  const Ecef origin = snapshot.body().ellipsoid.toEcef({place, snapshot.groundAt(place)});
  const glm::dvec3 up = upAt(place);
  const double reach = reachOf(origin, view.whole());
  const double inner = wave.tail > 0 ? (wave.front - wave.tail) * reach : 0;
  const double outer = (wave.front + kGlowAhead) * reach;
  const glm::vec4 own(origin - view.eye, snapshot.heightAt(place).metres);

  for (const bool cubic : {true, false}) {
    const auto suits = [&](const DrawnTile& tile) {
      return touchesBand(tile.box, origin, up, inner, outer) &&
             needsCubicSurface(tile, view, frame.snapshot.body().ellipsoid) == cubic;
    };
    if (std::ranges::none_of(snapshot.tiles(), suits)) continue;
    ground_.record(frame, pools, {frame.isHdr(), cubic}, {},
                   [&](const DrawnTile& tile, glsl::TileParams& params) {
                     params.own = own;
                     params.ownToo = {up, reach};
                     params.ownLast = {wave.front, wave.tail, wave.strength, pulse.vivid};
                     params.imagery = {intervalMetres, frame.picture.pixelRatio, 0, 0};
                     return suits(tile);
                   });
  }
}

}  // namespace tellurion
