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
  return hazeTo(vertex.fromEye, vertex.height * frame.exaggeration);
}
