#version 450
#include "render/drape/cells.glsl"

layout(constant_id = 0) const bool kHdrTarget = false;

layout(set = 2, binding = 0) uniform sampler2D picture;  // Premultiplied.

layout(location = 0) in vec4 uvHeightHaze;
layout(location = 1) in vec3 fromEye;
layout(location = 0) out vec4 outColour;

// An entry's three bounds are the homogeneous coordinates of the picture.
const int kEntryTexels = 7;

void main() {
  vec2 point = uvHeightHaze.xy * tile.own.y;
  mat2 fromPixels = mat2(dFdx(point), dFdy(point));
  Cell cell = cellAt(uvHeightHaze.xy);
  if (cell.start == cell.end) discard;
  uvec4 head = wordsAt(cell.start);
  int at = cell.start + (serves(int(head.w), cell.point) ? 0 : kEntryTexels);
  if (at >= cell.end) discard;

  vec3 s = quadraticAt(numbersAt(at + 1), numbersAt(at + 2), cell.point);
  vec3 t = quadraticAt(numbersAt(at + 3), numbersAt(at + 4), cell.point);
  vec3 w = quadraticAt(numbersAt(at + 5), numbersAt(at + 6), cell.point);
  if (w.x <= 0.0) discard;
  vec2 st = vec2(s.x, t.x) / w.x;
  // Worked out, because differences between pixels would jump where a picture wraps round.
  mat2 change = transpose(mat2(s.yz - st.x * w.yz, t.yz - st.y * w.yz)) * fromPixels / w.x;
  // A hard edge, so that pictures which abut show no seam.
  if (any(greaterThan(abs(st - 0.5), 0.5 + 0.05 * (abs(change[0]) + abs(change[1]))))) discard;
  vec4 colour = textureGrad(picture, st, change[0], change[1]) * paintOf(head).fill;
  outColour = forTarget(colour, kHdrTarget);
}
