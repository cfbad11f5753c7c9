#include "navigation/scale_bar.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <cmath>

#include "astro/frames.h"
#include "navigation/camera_limits.h"

namespace tellurion {
namespace {

constexpr double kLightYearMetres = astro::kLightMetresPerSecond * 365.25 * 86400;

}  // namespace

ScaleBar scaleBarFor(double metresPerPixel, double maxPixels) {
  const double longest = metresPerPixel * maxPixels;
  const auto [unit, symbol] = longest >= kLightYearMetres        ? std::pair(kLightYearMetres, "ly")
                              : longest >= astro::kAuMetres / 10 ? std::pair(astro::kAuMetres, "au")
                              : longest >= 1e9                   ? std::pair(1e9, "million km")
                              : longest >= 1000                  ? std::pair(1000.0, "km")
                              : longest >= 1                     ? std::pair(1.0, "m")
                                                                 : std::pair(0.01, "cm");
  const double decade = unit * std::pow(10, std::floor(std::log10(longest / unit)));
  const double metres = decade * (longest >= 5 * decade ? 5 : longest >= 2 * decade ? 2 : 1);
  return {metres, metres / metresPerPixel,
          unit == 1000 && metres > 9e6 ? farDistanceText(metres)
                                       : fmt::format("{:g} {}", metres / unit, symbol)};
}

std::string farDistanceText(double metres) {
  if (metres >= kLightYearMetres / 10) return fmt::format("{:.3g} ly", metres / kLightYearMetres);
  if (metres >= astro::kAuMetres / 10) return fmt::format("{:.4g} au", metres / astro::kAuMetres);
  if (metres >= 999'999'500) return fmt::format("{:.3g} million km", metres / 1e9);
  if (metres < 999'500)
    return metres < 1000 ? fmt::format("{:.3g} m", metres)
                         : fmt::format("{:.3g} km", metres / 1000);
  const long kilometres = std::lround(metres / 1000);
  return fmt::format("{},{:03} km", kilometres / 1000, kilometres % 1000);
}

std::optional<ScaleBar> scaleBarOf(const Camera& camera, const Stage& stage, double maxPixels) {
  const auto ground = isFar(camera, stage.body.ellipsoid) ? std::optional(Ecef(0))
                                                          : stage.pointAt(camera, stage.centre());
  if (!ground) return std::nullopt;
  const View view = stage.view(camera);
  return scaleBarFor(view.pixelMetres(glm::distance(*ground, view.eye)), maxPixels);
}

}  // namespace tellurion
