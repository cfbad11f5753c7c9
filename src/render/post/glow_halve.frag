#version 450
#include "render/post/filters.glsl"
#include "render/post/glow_params.h"

layout(set = 0, binding = 0) uniform sampler2D source;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

// Weights of 1, 3, 3 and 1 each way.
void main() {
  outLight = meanAround(source, 2.0 * gl_FragCoord.xy * glow.texel, 0.75 * glow.texel);
}
