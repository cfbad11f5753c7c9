// What a tile's textures say of a point of the ground.
#include "render/chapman.glsl"
#include "render/terrain/terrain_params.h"

layout(constant_id = 2) const bool kShowLevels = false;
layout(constant_id = 3) const bool kShowUnknown = false;

layout(set = 1, binding = 1) uniform sampler2DArray relief;
layout(set = 2, binding = 0) uniform sampler2DArray imagery;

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

// As reliefMips encodes it.
vec4 reliefAt(vec2 uv) {
  return texture(relief, vec3(tile.relief.xy + uv * tile.relief.z, tile.relief.w));
}

vec3 colourAt(vec2 uv, float unknown) {
  vec3 colour = texture(imagery, vec3(tile.imagery.xy + uv * tile.imagery.z, tile.imagery.w)).rgb;
  if (kShowLevels) colour = withLevels(colour, uv);
  if (kShowUnknown) colour = withHatching(colour, unknown);
  return colour;
}
