#version 450
#include "render/terrain/tile_vertex.glsl"

layout(location = 0) out vec4 uvHeightHaze;
layout(location = 1) out vec3 fromEye;

void main() {
  TileVertex vertex = placeVertex();
  uvHeightHaze = vec4(vertex.uv, vertex.height, hazeTo(vertex));
  fromEye = vertex.fromEye;
}
