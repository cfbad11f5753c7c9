#version 450
#include "render/air.glsl"
#include "render/colour.glsl"
#include "render/terrain/terrain_params.h"

layout(constant_id = 0) const bool kLit = true;
layout(constant_id = 1) const bool kHdrTarget = false;
layout(constant_id = 2) const bool kShowLevels = false;
layout(constant_id = 3) const bool kShowUnknown = false;

layout(set = 1, binding = 1) uniform sampler2DArray relief;
layout(set = 2, binding = 0) uniform sampler2DArray imagery;

layout(location = 0) in vec4 uvHazeDaylight;

layout(location = 0) out vec4 outColour;

// Level ground gets exactly 1, and so keeps the imagery's colour.
vec3 hillshade(vec3 tilt) {
  const vec3 kSkyLight = vec3(0.19, 0.24, 0.33);
  float direct = max(1.0 + dot(tilt, frame.light) / max(frame.lightHeight, 0.25), 0.0);
  // Steeper than Lambert's law, standing in for the shadows that this light does not cast.
  direct *= 0.55 + 0.45 * direct;
  // A slope sees less of the sky.
  return kSkyLight * (1.0 - 0.3 * dot(tilt, tilt)) + (1.0 - kSkyLight) * direct;
}

vec3 withLevels(vec3 colour, vec2 uv) {
  vec3 hue = 0.55 + 0.45 * cos(2.0 * kPi * (tile.zoom * 0.382 + vec3(0.0, 0.33, 0.67)));
  vec2 pixelsFromEdge = min(uv, 1.0 - uv) / max(fwidth(uv), 1e-9);
  float line = 1.0 - smoothstep(0.5, 1.5, min(pixelsFromEdge.x, pixelsFromEdge.y));
  return mix(mix(colour, hue, 0.45), vec3(0.05), line);
}

vec3 withHatching(vec3 colour, float unknown) {
  float stripe = step(0.65, fract((gl_FragCoord.x + gl_FragCoord.y) / 8.0));
  return mix(colour, vec3(0.85, 0.25, 0.2), smoothstep(0.4, 0.6, unknown) * (0.15 + 0.6 * stripe));
}

void main() {
  vec2 uv = uvHazeDaylight.xy;
  vec3 colour = texture(imagery, vec3(tile.imagery.xy + uv * tile.imagery.z, tile.imagery.w)).rgb;
  vec4 ground = vec4(0.0);
  if (kLit || kShowUnknown) {
    ground = texture(relief, vec3(tile.relief.xy + uv * tile.relief.z, tile.relief.w));
  }
  if (kShowLevels) colour = withLevels(colour, uv);
  if (kShowUnknown) colour = withHatching(colour, ground.a);
  if (!kLit) {
    outColour = vec4(kHdrTarget ? lightFromColour(colour) : colour, 1.0);
    return;
  }

  vec3 albedo = lightFromColour(colour);
  vec3 shade = hillshade((ground.xyz * 255.0 - 128.0) / 127.0);
  // Pale ground is shaded less, so that snow and maps neither burn out nor turn to slate.
  float pale = albedo.g * albedo.g;
  vec3 gain = max(shade - 1.0, 0.0) * (1.0 - albedo) * (1.0 - pale);
  vec3 loss = max(1.0 - shade, 0.0) * (1.0 - 0.35 * pale);
  vec3 light = albedo * (1.0 + gain - loss);
  // With several samples a pixel's centre may lie far off a thin triangle.
  vec2 hazeDaylight = clamp(uvHazeDaylight.zw, 0.0, kMaxDaylight);
  // Thin haze is blue, and whitens as it thickens.
  float haze = min(hazeDaylight.x, 1.0);
  vec3 hazeLight = kHazeLight * mix(vec3(0.42, 0.62, 0.95), vec3(1.0), haze);
  outColour = litPixel(mix(light, hazeLight, haze) * hazeDaylight.y, kHdrTarget);
}
