#version 450
layout(constant_id = 0) const bool kHdrTarget = false;
// A software driver runs both sides of every branch, so what a tile lacks is compiled out.
layout(constant_id = 1) const bool kSegments = true;
layout(constant_id = 2) const bool kBounds = true;
layout(constant_id = 3) const bool kPatterns = true;

#include "render/drape/bounds.glsl"

layout(location = 0) in vec4 uvHeightHaze;
layout(location = 1) in vec3 fromEye;
layout(location = 0) out vec4 outColour;

Edge nearestSegment(int at, int end, bool patterned, int winding, vec2 p, Footprint pixel) {
  mat2 toPixels = mat2(pixel.axes[0] / pixel.cells.x, pixel.axes[1] / pixel.cells.y);
  float least = kFar;
  vec2 shareAndSquare = vec2(0.0);
  int nearest = at;
  do {
    vec4 ends = numbersAt(at);
    vec2 from = (ends.xy - p) * toPixels;
    vec2 run = (ends.zw - ends.xy) * toPixels;
    float square = dot(run, run);
    float share = clamp(-dot(from, run) / max(square, 1e-12), 0.0, 1.0);
    vec2 foot = from + share * run;
    if (dot(foot, foot) < least) {
      least = dot(foot, foot);
      shareAndSquare = vec2(share, square);
      nearest = at;
    }
    // Crossings of a path that comes down the cell's middle and turns off to the pixel. They are
    // counted so that a segment which misses the cell adds the same everywhere: the backdrop.
    ivec2 above = ivec2(lessThanEqual(ends.yw, p.yy));
    int rise = above.x - above.y;
    bool leftOfPixel = (from.x * run.y - from.y * run.x) * float(rise) < 0.0;
    winding += (leftOfPixel ? rise : 0) - (ends.x < 0.0 ? above.x : 0) + (ends.z < 0.0 ? above.y : 0);
    at += patterned ? 2 : 1;
  } while (at < end);

  Edge edge = Edge(winding != 0 ? sqrt(least) : -sqrt(least), 0.0, 0.0);
  if (kPatterns) {
    vec2 phases = numbersAt(patterned ? nearest + 1 : nearest).xy;
    edge.phase = mix(phases.x, phases.y, shareAndSquare.x);
    edge.period = sqrt(shareAndSquare.y) / max(phases.y - phases.x, 1e-9);
  }
  return edge;
}

void main() {
  Footprint pixel = footprintOf(uvHeightHaze.xy * tile.own.y);
  Cell cell = cellAt(uvHeightHaze.xy);
  if (cell.start == cell.end) discard;

  vec4 colour = vec4(0.0);
  int at = cell.start;
  // These loops test at their ends, which saves a software driver one idle turn of each.
  do {
    uvec4 head = wordsAt(at++);
    Paint paint = paintOf(head);
    // A software driver runs on in pixels that were discarded, where `head` is anything.
    int end = min(at + int(head.w >> kFlagBits), cell.end);
    bool patterned = kPatterns && (paint.flags & kPatternMask) != kSolid;
    bool bounded = (paint.flags & kBounded) != 0;

    Edge edge = Edge(kFar, 0.0, 0.0);
    if (kSegments && at < end && !bounded) {
      edge = nearestSegment(at, end, patterned, int(head.z) >> 16, cell.point, pixel);
    }
    if (kBounds && bounded) edge = nearestBound(at, end, patterned, cell.point, pixel);
    vec4 layer = outlined(paint, paint.fill, edge, patterned);
    if (!kBounds || serves(paint.flags, cell.point)) colour = over(colour, layer);
    at = end;
  } while (at < cell.end && colour.a < 0.999);
  outColour = forTarget(colour, kHdrTarget);
}
