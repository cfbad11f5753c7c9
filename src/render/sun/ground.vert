#version 450
#include "render/terrain/tile_vertex.glsl"

layout(location = 0) out vec2 uv;

void main() {
  uv = placeVertex().uv;
}
