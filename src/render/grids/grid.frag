#version 450
#include "render/aids/ink.glsl"
#include "render/grids/grid.glsl"
#include "render/terrain/terrain_params.h"

layout(location = 0) in vec4 uvAndGrid;
layout(location = 1) in float haze;
layout(location = 2) flat in mat3 eastLines;
layout(location = 5) flat in mat3 northLines;

layout(location = 0) out vec4 outColour;

const float kCasingPixels = 1.8;
const float kZonePixels = 2.0;

// The cover of a line's ink, and of its casing.
vec2 casedLine(float pixelsAway, float width) {
  return vec2(lineCover(pixelsAway, width * PIXEL_RATIO),
              lineCover(pixelsAway, (width + kCasingPixels) * PIXEL_RATIO));
}

// Of one spacing along one axis. Crowded lines fade; the zones' last.
vec2 lines(float coordinate, float unitsPerPixel, float perUnit, float phase, float width) {
  float apart = 1.0 / max(unitsPerPixel * perUnit, 1e-9);
  return casedLine(fromWhole(coordinate * perUnit + phase) * apart, width) *
         smoothstep(8.0, 26.0, (1.0 + 2.0 * LINES_ARE_ZONES) * apart / PIXEL_RATIO);
}

vec2 tiers(float coordinate, float unitsPerPixel, mat3 tier) {
  vec3 width = tier[2];
  return max(lines(coordinate, unitsPerPixel, tier[0].x, tier[1].x, width.x),
             max(lines(coordinate, unitsPerPixel, tier[0].y, tier[1].y, width.y),
                 lines(coordinate, unitsPerPixel, tier[0].z, tier[1].z, width.z)));
}

// Negative outside.
float pixelsWithin(vec4 box, vec2 point, vec2 unitsPerPixel) {
  vec2 pixels = min(point - box.xy, box.zw - point) / max(unitsPerPixel, 1e-12);
  return min(pixels.x, pixels.y);
}

void main() {
  const vec3 kInk = vec3(0.03, 0.20, 0.58), kZoneInk = vec3(0.62, 0.05, 0.36);
  vec2 uv = uvAndGrid.xy, grid = uvAndGrid.zw;
  vec2 unitsPerPixel = vec2(perPixel(grid.x), perPixel(grid.y));
  // Longitude jumps at 180°, so its rate cannot come from neighbouring pixels.
  mat2 rates = mat2(dFdx(grid), dFdy(grid));
  if (SOURCE == kAroundPole) {
    float away = max(length(grid), 1e-12);
    vec2 outward = grid / away;
    unitsPerPixel =
        vec2(degrees(length(vec2(-outward.y, outward.x) * rates) / away), length(outward * rates));
    grid = vec2(degrees(atan(outward.y, outward.x)), away);
  }

  vec2 cover =
      max(tiers(grid.x, unitsPerPixel.x, eastLines), tiers(grid.y, unitsPerPixel.y, northLines));
  cover *= step(-2.0 * PIXEL_RATIO, pixelsWithin(LIMITS, grid, unitsPerPixel));
  // Each of two regions draws its own half of the edge between them.
  float within = pixelsWithin(REGION, uv, vec2(perPixel(uv.x), perPixel(uv.y)));
  vec2 edge = IS_ZONED * (1.0 - LINES_ARE_ZONES) * casedLine(within, kZonePixels);

  vec4 colour = paint(vec3(1.0), 0.36 * max(cover.y, edge.y));
  colour = over(paint(mix(kInk, kZoneInk, LINES_ARE_ZONES), 0.85 * cover.x), colour);
  colour = over(paint(kZoneInk, 0.85 * edge.x), colour);
  outColour = colour * step(0.0, within) * clarity(haze);
}
