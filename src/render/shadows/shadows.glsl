// How much of the key light the ground and objects let through to a place. See cascades.h.
#ifndef TELLURION_RENDER_SHADOWS_GLSL
#define TELLURION_RENDER_SHADOWS_GLSL
#include "render/shadows/shadow_params.h"
#include "render/sun/place.glsl"

layout(constant_id = 36) const bool kGroundShadows = false;
layout(constant_id = 37) const bool kObjectShadows = false;
layout(constant_id = 38) const int kShadowTaps = 1;

layout(set = 0, binding = 14, std140) uniform ShadowParams {
  mat4 lightFromEcef;
  vec4 numbers;        // Of the ground's first and last cascades, and of the objects'.
  vec4 placings[2 * kCascadeRows];  // Texels a metre, and the eye's texel.
  vec4 windows[2 * kCascadeRows];   // Half the size in texels, the eye's depth, and the layer.
  float seaHeight;
} shadow;
layout(set = 0, binding = 15) uniform sampler2DArrayShadow groundShadows;
layout(set = 0, binding = 16) uniform sampler2DArrayShadow objectShadows;
layout(set = 0, binding = 17) uniform sampler2DArray groundCasters;

const float kSunRadians = 0.00465;  // Its radius, and the Moon's.
const float kWidestPenumbra = 6.0;  // In texels from its middle.
const float kDeepestTrough = 8.0;

// How far the casters round a texel stand towards the light, in depth, or 0. Fernando,
// "Percentage-Closer Soft Shadows", 2005.
float casterGap(vec2 uv, float layer, float depth, float texel) {
  vec2 sum = vec2(0.0);
  for (int i = 0; i < 5; ++i) {
    vec2 corner = i == 4 ? vec2(0.0) : vec2(i & 1, i >> 1) * 2.0 - 1.0;
    vec4 gaps = textureGather(groundCasters, vec3(uv + corner * (0.6 * kWidestPenumbra * texel), layer)) - depth;
    // The slope under the place itself is no caster, so the far ones count for more.
    vec4 weights = max(gaps, 0.0);
    sum += vec2(dot(weights, gaps), dot(weights, vec4(1.0)));
  }
  return sum.x / max(sum.y, 1e-9);
}

// `at` and `outward` are on the light's axes.
float litInCascade(sampler2DArrayShadow maps, bool ground, int row, float number, vec3 at, vec3 outward) {
  vec4 placing = shadow.placings[row];
  vec4 window = shadow.windows[row];
  // Out from the surface, by as much of a texel as the surface is tilted across it.
  float tilt = dot(abs(outward.xy / placing.xy), vec2(1.0));
  at += outward * (tilt * (ground ? 0.5 : kShadowTaps == 1 ? 1.1 : 1.9));
  vec2 texels = at.xy * placing.xy + placing.zw;
  float depthPerMetre = exp2(-number) / kCascadeDepth;
  // A map has sixteen bits.
  float depth = window.z - (at.z - (ground ? 1.5 : 0.5) / placing.x) * depthPerMetre + 2.0 / 65535.0;
  float texel = 1.0 / float(textureSize(maps, 0).x);
  vec2 uv = texels * texel;

  float lit = 0.0;
  if (kShadowTaps == 1) {
    lit = texture(maps, vec4(uv, window.w, depth));
  } else {
    vec2 radius = vec2(1.1);
    if (ground) {
      float gap = casterGap(uv, window.w, depth, texel);
      radius = clamp(abs(placing.xy) * (kSunRadians * gap / depthPerMetre), 1.3, kWidestPenumbra);
      depth += 0.25 * gap;
    }
    // Vogel's spiral, which covers a disc evenly.
    for (int i = 0; i < kShadowTaps; ++i) {
      float turn = 2.39996 * float(i);
      vec2 offset = vec2(cos(turn), sin(turn)) * sqrt((float(i) + 0.5) / float(kShadowTaps));
      lit += texture(maps, vec4(uv + offset * radius * texel, window.w, depth));
    }
    lit /= float(kShadowTaps);
  }
  return all(lessThan(abs(texels - window.xy), window.xy - (kWidestPenumbra + 0.5))) ? lit : 1.0;
}

float litIn(sampler2DArrayShadow maps, bool ground, vec3 at, vec3 outward) {
  vec2 numbers = ground ? shadow.numbers.xy : shadow.numbers.zw;
  float metres = length(at);
  float number = clamp(ceil(log2(max(metres, 1.0))), numbers.x, numbers.y + 1.0);
  float fade = number > numbers.y ? 0.0 : smoothstep(kCascadeFadeFrom, 1.0, metres * exp2(-number));
  float lit = 0.0;
  float share = 1.0 - fade;
  // As a loop, the second cascade costs a software driver nothing where it is not needed. Its
  // condition must not name `shadow`: lavapipe 22.3 crashes on a branch that reads a fourth block.
  do {
    int row = int(number - numbers.x) + (ground ? 0 : kCascadeRows);
    lit += share * litInCascade(maps, ground, row, number, at, outward);
    share = fade;
    fade = 0.0;
    number += 1.0;
  } while (share > 0.0);
  return lit;
}

// From 0 to 1. `normal` may be 0.
float unshadowed(Place place, vec3 normal) {
  if (!kGroundShadows && !kObjectShadows) return 1.0;
  vec3 at = mat3(shadow.lightFromEcef) * place.fromEye;
  vec3 outward = mat3(shadow.lightFromEcef) * normal;
  float lit = 1.0;
  if (kGroundShadows) {
    // A shore's casters lie on the still sea, which must not shade the troughs of its waves.
    float sunken = clamp(shadow.seaHeight - place.height, 0.0, kDeepestTrough);
    lit = litIn(groundShadows, true, at + mat3(shadow.lightFromEcef) * place.up * sunken, outward);
  }
  if (kObjectShadows) lit *= litIn(objectShadows, false, at, outward);
  return lit;
}

#endif
