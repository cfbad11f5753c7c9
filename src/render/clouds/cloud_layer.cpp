#include "render/clouds/cloud_layer.h"

#include <glm/common.hpp>

#include <cmath>
#include <numbers>

namespace tellurion {

double thresholdFor(double cover) {
  // The field never goes further from its mean.
  double low = -4.5;
  double high = 4.5;
  for (int step = 0; step < 30; ++step) {
    const double middle = (low + high) / 2;
    (std::erfc(middle / std::numbers::sqrt2) / 2 > cover ? low : high) = middle;
  }
  return low;
}

CloudOptics opticsOf(const scene::Clouds& clouds) {
  constexpr double kExtinctionPerMetre = 0.025;
  // The two-stream approximation gives ¾ (1 − g), and g is about 0.87 for droplets.
  const double dimming = 0.1 * (1 + 2 * clouds.absorption);
  const double depth = kExtinctionPerMetre * clouds.density * clouds.thicknessMetres;
  const double typicalShare = std::lerp(0.3, 0.8, clouds.cover * clouds.cover);
  return {depth, dimming, 1 / (1 + dimming * depth * typicalShare)};
}

double shareOverhead(const scene::Clouds& clouds, double height) {
  return 1 - glm::smoothstep(0.0, 0.9, (height - clouds.baseMetres) / clouds.thicknessMetres);
}

double gloomAt(const scene::Clouds& clouds, double height) {
  if (clouds.cover <= 0) return 0;
  return glm::smoothstep(0.3, 0.95, clouds.cover) * shareOverhead(clouds, height) *
         -std::expm1(-opticsOf(clouds).depth / 2);
}

double adaptationUnder(const scene::Clouds& clouds, double height) {
  return std::pow(opticsOf(clouds).passed, 0.5 * std::pow(gloomAt(clouds, height), 3));
}

std::array<CloudEra, 2> erasAt(scene::Seconds elapsed) {
  constexpr scene::Seconds kEra{3 * 3600};
  constexpr scene::Seconds kFade{1200};
  // Two eras take twice the work, so no fade falls on the hour or the half hour.
  constexpr scene::Seconds kFirstFade{2100};
  const double number = std::floor((elapsed - kFirstFade) / kEra);
  const scene::Seconds since = elapsed - kFirstFade - number * kEra;
  const double weight = std::sin(std::numbers::pi / 2 * glm::smoothstep(0.0, 1.0, since / kFade));
  const auto whole = static_cast<std::int64_t>(number);
  return {{{whole, since - kEra / 2, weight},
           {whole - 1, since + kEra / 2, std::sqrt(1 - weight * weight)}}};
}

}  // namespace tellurion
