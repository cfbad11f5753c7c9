#version 450
// Lays the volume over the picture. Each pixel takes the texels round it whose rays stopped at about
// its own depth, so that ridges stay sharp.
#include "render/clouds/cloud_depth.glsl"

layout(set = 0, binding = 2) uniform sampler2D reduced;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  if (clouds.shrink == 1.0) {
    outLight = texelFetch(reduced, pixel, 0);
    return;
  }
  float own = min(metresAheadAt(pixel), clouds.reach);
  vec4 sum = vec4(0.0);
  float weights = 0.0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      ivec2 texel = clamp(pixel / 2 + ivec2(x, y), ivec2(0), textureSize(reduced, 0) - 1);
      // A box two texels wide gives odd and even ones the same weight, which cancels their jitter.
      vec2 box = min(1.5 - abs(vec2(x, y) + 0.25 - 0.5 * vec2(pixel & 1)), 1.0);
      float other = min(metresAheadAt(pixelOfReduced(texel)), clouds.reach);
      float gap = max(abs(other - own) / min(other, own) - 0.03, 0.0);
      float weight = box.x * box.y / (1.0 + 400.0 * gap * gap);
      sum += weight * texelFetch(reduced, texel, 0);
      weights += weight;
    }
  }
  outLight = sum / weights;
}
