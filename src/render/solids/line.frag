#version 450
#include "render/drape/paint.glsl"

layout(constant_id = 0) const bool kHdrTarget = false;
// All casings are drawn first, so that none darkens the line's next piece.
layout(constant_id = 1) const bool kCasings = false;
layout(constant_id = 2) const bool kOverBlack = false;

layout(location = 0) flat in vec4 ends;
layout(location = 1) flat in vec4 neighbours;
layout(location = 2) flat in vec2 pattern;  // The phase at the start, and the period.
layout(location = 3) flat in uvec4 paintWords;
layout(location = 0) out vec4 outColour;

// How far the pixel is from a segment, and how far along it.
vec2 footOn(vec2 from, vec2 to) {
  vec2 run = to - from;
  vec2 offset = gl_FragCoord.xy - from;
  float share = clamp(dot(offset, run) / max(dot(run, run), 1e-12), 0.0, 1.0);
  return vec2(distance(offset, share * run), share * length(run));
}

void main() {
  vec2 foot = footOn(ends.xy, ends.zw);
  // At a join a pixel belongs to the nearer piece, or else the earlier, and is blended once.
  const float kTie = 0.01;
  if (neighbours.xy != ends.xy && footOn(neighbours.xy, ends.xy).x <= foot.x + kTie) discard;
  if (neighbours.zw != ends.zw && foot.x > footOn(ends.zw, neighbours.zw).x + kTie) discard;

  Paint paint = paintOf(paintWords);
  float away = toPattern(paint, foot.x, pattern.x + foot.y / pattern.y, pattern.y);
  outColour = forTarget(kCasings ? casingAt(paint, away) : strokeAt(paint, away), kHdrTarget && !kOverBlack);
  if (kHdrTarget && kOverBlack) outColour.rgb *= outColour.rgb;
}
