#version 450
// Lays the volume over the picture. Each pixel takes the texels round it whose rays stopped at about
// its own depth, so that ridges stay sharp.
#include "render/clouds/cloud_depth.glsl"

layout(set = 0, binding = 2) uniform sampler2D reduced;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  if (textureSize(reduced, 0) == textureSize(depths, 0)) {
    outLight = texelFetch(reduced, pixel, 0);
    return;
  }
  float own = min(metresAheadAt(pixel), clouds.reach);
  vec4 sum = vec4(0.0);
  float weights = 0.0;
  for (int y = 0; y < 2; ++y) {
    for (int x = 0; x < 2; ++x) {
      ivec2 offset = ivec2(x, y) * (2 * (pixel & 1) - 1);
      ivec2 texel = clamp(pixel / 2 + offset, ivec2(0), textureSize(reduced, 0) - 1);
      vec2 tent = 0.75 - 0.5 * vec2(x, y);
      float other = min(metresAheadAt(pixelOfReduced(texel)), clouds.reach);
      float gap = max(abs(other - own) / min(other, own) - 0.03, 0.0);
      float weight = tent.x * tent.y / (1.0 + 400.0 * gap * gap);
      sum += weight * texelFetch(reduced, texel, 0);
      weights += weight;
    }
  }
  outLight = sum / weights;
}
