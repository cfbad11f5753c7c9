// What a tile's WaterTile says of a point.
#include "render/water/water_params.h"

layout(set = 3, binding = 0) uniform sampler2DArray waterDepths;

layout(constant_id = 54) const bool kFlooded = false;
layout(constant_id = 55) const bool kSubmerged = false;  // The eye may be.

const vec3 kSand = vec3(0.76, 0.69, 0.55);
const vec3 kSilt = vec3(0.42, 0.39, 0.3);

// Negative on land. By hand, since a sampler's eight bits would terrace a magnified beach.
float waterDepthAt(vec4 inPool, vec2 uv) {
  vec2 size = vec2(textureSize(waterDepths, 0).xy);
  vec2 texel = (inPool.xy + uv * inPool.z) * size - 0.5;
  vec2 cell = floor(texel);
  vec4 around = textureGather(waterDepths, vec3((cell + 1.0) / size, inPool.w));
  vec2 rows = mix(around.wx, around.zy, texel.x - cell.x);
  return mix(rows.x, rows.y, texel.y - cell.y);
}

// 1 on a lake, for a mesh that may stray from its height by a pixel.
float lakeShare(float height, float metresAway, float holdsSea) {
  float slack = 0.3 + 2.0 * water.pixel * metresAway;
  return max(step(slack, abs(height - water.seaLevel)), 1.0 - holdsSea);
}

float blueness(vec3 colour) {
  return smoothstep(0.95, 1.3, colour.b / (colour.g + 0.02));
}

// Imagery shows the water and not its floor, except on land that the sea has flooded.
vec3 floorColour(vec3 imagery, float lake) {
  vec3 bed = mix(kSand, kSilt, lake);
  return kFlooded ? mix(imagery, bed, max(blueness(imagery), lake)) : bed;
}
