// For both C++ and GLSL.
#ifndef TELLURION_RENDER_SPACE_DISC_OVERLAP_H
#define TELLURION_RENDER_SPACE_DISC_OVERLAP_H

#ifdef __cplusplus
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/trigonometric.hpp>

namespace tellurion::glsl {
using glm::atan, glm::clamp, glm::max, glm::min, glm::sqrt;
#define SHARED_FUNCTION inline float
#else
#define SHARED_FUNCTION float
#endif

// The share of a star's disc that shows past another, given their radii and how far apart their
// centres are. It stays precise when one is a thousand times the other.
SHARED_FUNCTION discShowing(float star, float other, float apart) {
  float small = max(min(star, other), 1e-12F);
  float large = max(star, other) / small;
  float gap = clamp(apart / small - large, -1.0F, 1.0F);
  float centres = max(large + gap, 1e-6F);
  // Their common chord, from the smaller one's centre.
  float x = clamp((gap * (centres + large) + 1.0F) / (2.0F * centres), -1.0F, 1.0F);
  float y = sqrt(1.0F - x * x);
  // The larger one's segment, as a series in its half angle.
  float angle = atan(y, centres - x);
  float square = angle * angle;
  float series = 0.6666667F - square * (0.1333333F - square * (0.0126984F - square * 0.000662F));
  float lens = atan(y, x) - x * y + large * large * angle * square * series;
  float ratio = small / max(star, 1e-12F);
  return clamp(1.0F - lens / 3.1415F * ratio * ratio, 0.0F, 1.0F);
}

#ifdef __cplusplus
}
#endif
#endif
