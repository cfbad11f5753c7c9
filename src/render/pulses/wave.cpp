#include "render/pulses/wave.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace tellurion {
namespace {

constexpr double kShareOfPicture = 0.36;
constexpr double kLeastReachMetres = 20;
constexpr double kMostReachMetres = 2e6;

double easeOut(double share, double power) {
  return 1 - std::pow(1 - std::min(share, 1.0), power);
}

}  // namespace

Wave waveOf(const Pulse& pulse) {
  const double share = pulse.age / Pulse::kLife;
  if (share <= 0 || share >= 1) return {};
  const double onset = glm::smoothstep(0.0, 0.03, share);
  if (pulse.form == Pulse::Form::kDisc) {
    return {easeOut(share / 0.6, 3), 0, onset * (1 - glm::smoothstep(0.55, 1.0, share))};
  }
  const double front = easeOut(share, 2.2);
  return {front, 0.2 + 0.35 * front, onset * (1 - glm::smoothstep(0.6, 1.0, share))};
}

double reachOf(const Ecef& origin, const View& view) {
  const double pictureMetres =
      view.pixelMetres(glm::distance(origin, view.eye)) * std::max(view.size.x, view.size.y);
  return std::clamp(kShareOfPicture * pictureMetres, kLeastReachMetres, kMostReachMetres);
}

}  // namespace tellurion
