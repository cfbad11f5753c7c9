// A tile's heights above sea level, at true scale.
#include "render/terrain/terrain_params.h"

layout(set = 1, binding = 0) uniform sampler2DArray heights;

// By hand, as HeightGrid::at does it: a sampler's weights have only eight bits.
float heightAt(vec2 uv) {
  vec2 size = vec2(textureSize(heights, 0).xy);
  vec2 texel = tile.heights.xy + uv * tile.heights.z;
  vec2 cell = floor(texel);
  vec4 around = textureGather(heights, vec3((cell + 1.0) / size, tile.heights.w));
  vec2 rows = mix(around.wx, around.zy, texel.x - cell.x);
  return mix(rows.x, rows.y, texel.y - cell.y);
}
