#version 450
#include "render/night/heavens.glsl"
#include "render/sun/light.glsl"

layout(location = 0) in vec2 deviations;
layout(location = 1) flat in vec3 ray;
layout(location = 2) flat in vec3 peak;
layout(location = 0) out vec4 outLight;

void main() {
  // A Gaussian this wide has the same sum wherever it falls among the pixels, so stars hold still.
  float image = max(exp(-0.5 * dot(deviations, deviations)) - 0.002, 0.0);
  outLight = vec4(peak * image * skyToward(ray).through * pastTheMoon(ray), 0.0);
}
