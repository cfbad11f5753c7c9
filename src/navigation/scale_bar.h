#pragma once

#include <optional>
#include <string>

#include "navigation/stage.h"

namespace tellurion {

struct ScaleBar {
  double metres;  // 1, 2 or 5 times a power of ten.
  double pixels;
  std::string label;
};

// The longest round length that fits in `maxPixels`.
ScaleBar scaleBarFor(double metresPerPixel, double maxPixels);

// "384,400 km", "1.88 million km", "5.204 au".
std::string farDistanceText(double metres);

// True across the picture, at the ground in its centre. Nothing if the sky is there. From far away
// it is true at the body.
std::optional<ScaleBar> scaleBarOf(const Camera& camera, const Stage& stage, double maxPixels);

}  // namespace tellurion
