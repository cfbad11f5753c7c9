#version 450
#include "render/grids/grid.glsl"
#include "render/grids/grid_patch_params.h"
#include "render/terrain/tile_vertex.glsl"

layout(set = 0, binding = 1, std430) readonly buffer Patches {
  GridPatchParams all[];
} patches;

layout(location = 0) out vec4 uvAndGrid;
layout(location = 1) out float haze;
layout(location = 2) flat out mat3 eastLines;
layout(location = 5) flat out mat3 northLines;

vec4 powers(float x) {
  return vec4(1.0, x, x * x, x * x * x);
}

// A mesh follows the Earth's curve to an eighth of a pixel, so over one of its triangles a grid's
// coordinates are as good as linear.
void main() {
  TileVertex vertex = placeVertex();
  GridPatchParams own = patches.all[PATCH];
  vec4 charted = own.chart * vec4(SOURCE >= kPosition ? position : vec3(vertex.uv, 0.0), 1.0);
  vec4 s = powers(charted.x / charted.w), t = powers(charted.y / charted.w);
  vec2 grid = vec2(dot(t, own.east * s), dot(t, own.north * s));
  if (SOURCE == kTileUvAndUp) grid.y = degrees(atan(up.z, length(up.xy)));

  uvAndGrid = vec4(vertex.uv, grid);
  haze = hazeTo(vertex);
  eastLines = mat3(own.eastPerUnit.xyz, own.eastPhase.xyz, own.eastWidth.xyz);
  northLines = mat3(own.northPerUnit.xyz, own.northPhase.xyz, own.northWidth.xyz);
}
