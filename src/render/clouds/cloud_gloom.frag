#version 450
#include "render/clouds/cloud_shade.glsl"

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

void main() {
  Place top = placeAt(vec3(0.0));
  top.height = clouds.base + clouds.thickness;
  // Gaps let more in. An overcast sky is darkest at the horizon.
  float passed = mix(0.4, 0.68 * clouds.passed, clouds.cover * clouds.cover);
  outLight = vec4(intoClouds(clearDaylightAt(top), top.up) * passed / kPi, 1.0);
}
