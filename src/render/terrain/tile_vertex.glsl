// Places a vertex of a tile's mesh, alike for every pass over the ground.
#include "render/air.glsl"
#include "render/terrain/heights.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 up;
layout(location = 2) in uvec4 gridAndSkirt;

invariant gl_Position;

const float kGridCells = 64.0;

struct TileVertex {
  vec2 uv;
  float height;  // At true scale.
  // A skirt has the values of the edge that it hangs from.
  vec3 fromEye;
};

TileVertex placeVertex() {
  vec2 uv = vec2(gridAndSkirt.xy) / kGridCells;
  float height = heightAt(uv);
  float drop = float(gridAndSkirt.z) * tile.skirtMetres;

  // In this order, the large terms cancel before the remainder is added, so that a vertex on a high
  // mountain moves smoothly with an eye beside it.
  precise vec3 fromEye = (position + up * (height * frame.exaggeration - drop) + tile.centre) +
                         tile.centreRemainder * (1.0 - frame.mercator);
  // Two multiplies on purpose: folding the projection into the view matrix costs depth precision.
  gl_Position = frame.clipFromView * vec4(mat3(frame.viewFromEcef) * fromEye, 1.0);
  if (frame.mercator > 0.0) {
    vec2 pixel = tile.centreRemainder.xy + uv * tile.centreRemainder.z;
    gl_Position.xy = 2.0 * pixel / frame.pixels - 1.0;
  }
  return TileVertex(uv, height, fromEye + up * drop);
}

float hazeTo(TileVertex vertex) {
  return hazeTo(vertex.fromEye, up, vertex.height * frame.exaggeration);
}
