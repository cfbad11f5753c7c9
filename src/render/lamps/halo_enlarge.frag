#version 450
// Each pixel takes the halos from those of its four texels that lie at its own depth.
#include "render/lamps/halo_params.h"

layout(set = 0, binding = 1) uniform sampler2D reduced;
layout(set = 0, binding = 2) uniform sampler2D depths;

layout(location = 0) out vec4 outLight;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(reduced, 0) - 1;
  float own = log2(max(texelFetch(depths, pixel, 0).r, 1e-9));
  vec2 at = vec2(pixel - halo.reduction / 2) / float(halo.reduction), within = fract(at);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 4; ++i) {
    ivec2 corner = ivec2(i & 1, i >> 1);
    vec4 texel = texelFetch(reduced, clamp(ivec2(floor(at)) + corner, ivec2(0), last), 0);
    vec2 near = mix(1.0 - within, within, vec2(corner)) + 0.02;
    float apart = (texel.a - own) / 0.08;
    sum += vec4(min(texel.rgb, 6e4), 1.0) * (near.x * near.y / (1.0 + apart * apart));
  }
  outLight = vec4(sum.rgb / sum.a, 0.0);
}
