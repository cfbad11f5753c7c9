#version 450
// Averages the sixteen texels round each, as far as they lie on its own surface.
#include "render/occlusion/openness.glsl"

layout(set = 0, binding = 1) uniform sampler2D rough;

layout(location = 0) out vec2 outOpenness;

void main() {
  vec2 size = vec2(textureSize(rough, 0));
  vec2 own = texelFetch(rough, ivec2(gl_FragCoord.xy), 0).xy;
  vec2 sum = vec2(own.x, 1.0) * 1e-3;
  for (int i = 0; i < 4; ++i) {
    vec2 corner = (floor(gl_FragCoord.xy) + vec2(i & 1, i >> 1) * 2.0) / size;
    vec4 weights = alikeInDepth(textureGather(rough, corner, 1), vec4(own.y));
    sum += vec2(dot(weights, textureGather(rough, corner, 0)), dot(weights, vec4(1.0)));
  }
  outOpenness = vec2(sum.x / sum.y, own.y);
}
