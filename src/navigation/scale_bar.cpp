#include "navigation/scale_bar.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <cmath>

namespace tellurion {

ScaleBar scaleBarFor(double metresPerPixel, double maxPixels) {
  const double longest = metresPerPixel * maxPixels;
  const double decade = std::pow(10, std::floor(std::log10(longest)));
  const double metres = decade * (longest >= 5 * decade ? 5 : longest >= 2 * decade ? 2 : 1);
  return {metres, metres / metresPerPixel,
          metres >= 1000 ? fmt::format("{:g} km", metres / 1000)
          : metres >= 1  ? fmt::format("{:g} m", metres)
                         : fmt::format("{:g} cm", metres * 100)};
}

std::optional<ScaleBar> scaleBarOf(const Camera& camera, const Stage& stage, double maxPixels) {
  const auto ground = stage.pointAt(camera, stage.centre());
  if (!ground) return std::nullopt;
  const View view = stage.view(camera);
  return scaleBarFor(view.pixelMetres(glm::distance(*ground, view.eye)), maxPixels);
}

}  // namespace tellurion
