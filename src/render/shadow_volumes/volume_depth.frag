#version 450
// Copies the scene's depth to the image that has a stencil.
#include "render/shadow_volumes/shadow_volume_params.h"
#include "render/sun/place.glsl"

layout(set = 0, binding = 1) uniform sampler2D depths;
layout(set = 0, binding = 2) uniform sampler2D facings;

layout(location = 0) in vec2 clip;

// A volume starts on its caster's lit faces, so objects are lifted off themselves, towards the eye.
// That also covers the error of simplified meshes.
const float kLiftPixels = 1.0;
const float kRounding = 4e-6;

void main() {
  vec4 facing = textureLod(facings, 0.5 + 0.5 * clip, 0.0);
  float squarely = abs(dot(rayThrough(clip), (facing.xyz * 255.0 - 128.0) / 127.0));
  float lift = kLiftPixels * 2.0 * frame.window.z / frame.pixels.x / max(squarely, 0.1) + kRounding;
  float depth = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r * (1.0 + lift * step(0.25, facing.a));
  gl_FragDepth = clamp(depth - volume.farDepth, 0.0, 1.0);
}
