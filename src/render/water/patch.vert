#version 450
// The sea near the eye, on the grids of a quadtree that blend into each other. Strugar, "Continuous
// Distance-Dependent Level of Detail for Rendering Heightmaps", 2009.
#include "render/frame_params.h"
#include "render/water/depths.glsl"
#include "render/water/patch_params.h"
#include "render/water/waves.glsl"

layout(location = 0) out vec2 outUv;

vec3 levelAt(vec2 uv) {
  vec2 bulge = uv * (1.0 - uv) * square.metres * square.metres / (2.0 * frame.radius);
  return square.corner + square.across * uv.x + (square.down + square.twist * uv.x) * uv.y +
         frame.eyeUp * (bulge.x + bulge.y);
}

float rise(mat4 train, float away, inout vec2 metres) {
  float gone = kRaisedWavelengths * square.cells * train[2].x;
  return riseBy(train, 1.0 - smoothstep(0.45 * gone, 0.97 * gone, away), metres);
}

void main() {
  int side = int(square.cells) + 1;
  vec2 point = vec2(gl_VertexIndex % side, gl_VertexIndex / side);
  point -= mod(point, square.stride);
  float sides = length(levelAt(point / square.cells)) / (square.metres * square.stride);
  float coarser = smoothstep(kSplitSides + 1.5, 2.0 * kSplitSides - 0.1, sides);
  point -= mod(point, min(2.0 * square.stride, square.cells)) * coarser;
  // Neighbours overlap a little, since their edges are rounded differently.
  vec2 uv = point / square.cells * 1.001 - 0.0005;

  vec3 fromEye = levelAt(uv);
  float away = length(fromEye);
  vec2 metres = metresOf(fromEye);
  float height = rise(water.train0, away, metres);
  height += rise(water.train1, away, metres);
  height += rise(water.train2, away, metres);
  height += rise(water.train3, away, metres);
  height += rise(water.train4, away, metres);
  height += rise(water.train5, away, metres);
  height += rise(water.train6, away, metres);
  float depth = waterDepthAt(square.depths, uv);
  fromEye += frame.eyeUp * height * shoaling(depth);

  outUv = uv;
  gl_Position = frame.clipFromView * vec4(mat3(frame.viewFromEcef) * fromEye, 1.0);
}
