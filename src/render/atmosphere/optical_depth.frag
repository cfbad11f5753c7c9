#version 450
#include "render/atmosphere/march.glsl"

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outDepth;

void main() {
  const int kSteps = 32;
  vec2 unit = ofTexel(gl_FragCoord.xy, kDepthTableSize);
  unit *= unit;
  float height = unit.y * air.top;
  float rise = min(mix(horizonRise(height), 1.0, unit.x), 1.0);
  Path path = pathFrom(min(height, air.top), vec3(sqrt(1.0 - rise * rise), 0.0, rise), false);
  outDepth = vec4(0.0);
  for (int i = 0; i < kSteps; ++i) {
    vec3 through = vec3(1.0);
    Step at = takeStep(path, i, kSteps, through);
    float metres = stepTo(path, float(i + 1) / kSteps) - stepTo(path, float(i) / kSteps);
    outDepth += vec4(at.medium.extinction, 1e-3 * exp(-at.height / air.mieScale)) * metres;
  }
}
