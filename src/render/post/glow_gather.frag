#version 450
// The mean of a square of pixels. Each counts the same, so a lamp's glow is steady as it moves.
#include "render/post/filters.glsl"
#include "render/post/glow_params.h"

layout(constant_id = 0) const int kPairs = 2;  // Of pixels, on a side of the square.

layout(set = 0, binding = 0) uniform sampler2D source;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

void main() {
  vec2 first = floor(gl_FragCoord.xy) * float(2 * kPairs) + 1.0;
  vec4 sum = vec4(0.0);
  for (int y = 0; y < kPairs; ++y) {
    for (int x = 0; x < kPairs; ++x) {
      sum += finite(textureLod(source, (first + 2.0 * vec2(x, y)) * glow.texel, 0.0));
    }
  }
  outLight = sum / float(kPairs * kPairs);
}
