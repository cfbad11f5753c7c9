#version 450
#include "render/drape/paint.glsl"

struct Piece {
  vec4 ends, neighbours;
  vec2 nearness, pattern;
  uvec4 paint;
};
layout(set = 0, binding = 1, std430) readonly buffer Pieces {
  Piece pieces[];
} lines;

layout(location = 0) flat out vec4 ends;
layout(location = 1) flat out vec4 neighbours;
layout(location = 2) flat out vec2 pattern;
layout(location = 3) flat out uvec4 paintWords;

void main() {
  Piece piece = lines.pieces[gl_VertexIndex / 6];
  ends = piece.ends;
  neighbours = piece.neighbours;
  pattern = piece.pattern;
  paintWords = piece.paint;

  // Two triangles around the piece: one bit of each mask for each corner.
  int corner = gl_VertexIndex % 6;
  bool far = (0x32 >> corner & 1) != 0;
  float hand = (0x2c >> corner & 1) != 0 ? 1.0 : -1.0;
  float edging = kCasing + ((piece.paint.w & kSelected) != 0 ? kHalo : 0.0);
  float reach = 0.5 * paintOf(piece.paint).width + 1.0 + edging * frame.pixelRatio;
  vec2 along = reach * normalize(ends.zw - ends.xy + vec2(1e-6, 0.0));
  vec2 pixel = (far ? ends.zw + along : ends.xy - along) + hand * vec2(-along.y, along.x);
  float depth = frame.clipFromView[3].z * (far ? piece.nearness.y : piece.nearness.x);
  gl_Position = vec4(2.0 * pixel / frame.pixels - 1.0, min(depth, 1.0), 1.0);
}
