#version 450
#include "render/terrain/tile_vertex.glsl"

layout(constant_id = 0) const bool kLit = true;

layout(location = 0) out vec4 uvHazeDaylight;

void main() {
  TileVertex vertex = placeVertex();
  uvHazeDaylight =
      kLit ? vec4(vertex.uv, hazeTo(vertex), daylight(up)) : vec4(vertex.uv, 0.0, 1.0);
}
