#include "render/space/backdrop.glsl"

layout(location = 0) in vec2 deviations;
layout(location = 1) flat in vec3 ray;
layout(location = 2) flat in vec3 peak;

void main() {
  // A Gaussian this wide has the same sum wherever it falls among the pixels, so stars hold still.
  float image = max(exp(-0.5 * dot(deviations, deviations)) - 0.002, 0.0);
  showInSpace(ray, peak * image, 0.0, 1.0, 0.0);
}
