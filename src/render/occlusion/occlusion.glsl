#ifndef TELLURION_RENDER_OCCLUSION_GLSL
#define TELLURION_RENDER_OCCLUSION_GLSL
#include "render/occlusion/openness.glsl"

layout(constant_id = 39) const bool kOccluded = false;
layout(set = 0, binding = 40) uniform sampler2D openness;

// The share of the ambient light that reaches an opaque pixel, from the texels of its own surface.
float opennessAt(ivec2 pixel, float depth) {
  if (!kOccluded) return 1.0;
  vec2 corner = vec2(pixel / 2 + kOpennessBorder + 1) / vec2(textureSize(openness, 0));
  vec2 t = vec2(pixel & 1) * 0.5;
  vec4 weights = vec4(1.0 - t.x, t.x, t.x, 1.0 - t.x) * vec4(t.y, t.y, 1.0 - t.y, 1.0 - t.y) *
                 alikeInDepth(textureGather(openness, corner, 1), vec4(depth));
  // What is too thin to have a texel of its own is open.
  return (dot(weights, textureGather(openness, corner, 0)) + 1e-3) / (dot(weights, vec4(1.0)) + 1e-3);
}

#endif
