#version 450
#include "render/terrain/tile_vertex.glsl"
#include "render/water/depths.glsl"

// Whether the mesh is let down from the water's surface to its floor.
layout(constant_id = 4) const bool kLowered = false;

layout(location = 0) out vec4 uvHeightSkirt;
layout(location = 1) out vec3 fromEye;

void main() {
  TileVertex vertex = placeVertex();
  float skirt = float(gridAndSkirt.z);
  uvHeightSkirt = vec4(vertex.uv, vertex.height, skirt);
  fromEye = vertex.fromEye;
  if (kLowered) {
    // The skirts were fitted to the surface, so the floor needs longer ones.
    float depth = max(waterDepthAt(tile.relief, vertex.uv), 0.0);
    vec3 lowered = fromEye - up * (depth + skirt * (tile.skirtMetres + 0.5 * depth));
    gl_Position = frame.clipFromView * vec4(mat3(frame.viewFromEcef) * lowered, 1.0);
  }
}
