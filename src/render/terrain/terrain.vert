#version 450
#include "render/air.glsl"
#include "render/terrain/terrain_params.h"

layout(constant_id = 0) const bool kLit = true;

layout(set = 1, binding = 0) uniform sampler2DArray heights;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 up;
layout(location = 2) in uvec4 gridAndSkirt;

layout(location = 0) out vec4 uvHazeDaylight;

const float kGridCells = 64.0;

// By hand, as HeightGrid::at does it: a sampler's weights have only eight bits.
float heightAt(vec2 uv) {
  vec2 size = vec2(textureSize(heights, 0).xy);
  vec2 texel = tile.heights.xy + uv * tile.heights.z;
  vec2 cell = floor(texel);
  vec4 around = textureGather(heights, vec3((cell + 1.0) / size, tile.heights.w));
  vec2 rows = mix(around.wx, around.zy, texel.x - cell.x);
  return mix(rows.x, rows.y, texel.y - cell.y);
}

float hazeTo(vec3 fromEye, float height) {
  vec3 ray = normalize(fromEye);
  float rise = dot(ray, up);
  float lowest = height - 0.5 * frame.radius * rise * rise;
  // The eye's height is above the ellipsoid, so the point's is too where the two are close.
  float nearby = dot(fromEye, frame.eyeUp) + frame.eyeHeight +
                 0.5 * dot(fromEye, fromEye) * (1.0 - rise * rise) / frame.radius;
  float air = airFromEye(dot(ray, frame.eyeUp), clamp(nearby, height - 110.0, height + 110.0), rise,
                         lowest);
  // Thinner when looking down, which keeps the view from orbit clear, and thicker towards the
  // horizon, where it must meet the sky.
  return (1.0 - exp(-air * mix(0.056 + 0.0045 * air, 0.008, sqrt(abs(rise))))) * frame.air;
}

void main() {
  vec2 uv = vec2(gridAndSkirt.xy) / kGridCells;
  float height = heightAt(uv) * frame.exaggeration;
  float drop = float(gridAndSkirt.z) * tile.skirtMetres;

  // In this order, the large terms cancel before the remainder is added, so that a vertex on a high
  // mountain moves smoothly with an eye beside it.
  precise vec3 fromEye = (position + up * (height - drop) + tile.centre) + tile.centreRemainder;
  // Two multiplies on purpose: folding the projection into the view matrix costs depth precision.
  gl_Position = frame.clipFromView * vec4(mat3(frame.viewFromEcef) * fromEye, 1.0);

  // A skirt takes the haze of the edge that it hangs from.
  uvHazeDaylight = kLit ? vec4(uv, hazeTo(fromEye + up * drop, height), daylight(up))
                        : vec4(uv, 0.0, 1.0);
}
