#version 450
#include "render/drape/cells.glsl"

layout(constant_id = 0) const bool kHdrTarget = false;
// A software driver runs both sides of every branch, so what a tile lacks is compiled out.
layout(constant_id = 1) const bool kSegments = true;
layout(constant_id = 2) const bool kBounds = true;
layout(constant_id = 3) const bool kPatterns = true;

layout(location = 0) in vec4 uvHeightHaze;
layout(location = 1) in vec3 fromEye;
layout(location = 0) out vec4 outColour;

const float kFar = 1e6;

// The ellipse that a pixel covers on the ground: its axes, and their lengths in cells.
struct Footprint {
  mat2 axes;
  vec2 cells;
};

// Past the limit, edges that a pixel should show might not be in its cell's list.
Footprint footprintOf(vec2 point) {
  vec2 dx = dFdx(point), dy = dFdy(point);
  vec2 spread = dx * dx + dy * dy;
  float skew = dx.x * dx.y + dy.x * dy.y;
  float lean = 0.5 * (spread.x - spread.y);
  float excess = length(vec2(lean, skew)) + 1e-15;
  vec2 major = normalize(lean > 0.0 ? vec2(lean + excess, skew) : vec2(skew, excess - lean));
  float longest = sqrt(0.5 * (spread.x + spread.y) + excess);
  float shortest = abs(dx.x * dy.y - dx.y * dy.x) / longest;
  return Footprint(mat2(major, -major.y, major.x),
                   clamp(vec2(longest, shortest), tile.own.z, tile.own.w));
}

// The nearest edge of a shape, in pixels.
struct Edge {
  float away;  // Positive inside the shape.
  float phase, period;
};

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

Edge nearestBound(int at, int end, bool patterned, vec2 p, Footprint pixel) {
  mat2 fromPixels = mat2(pixel.axes[0] * pixel.cells.x, pixel.axes[1] * pixel.cells.y);
  Edge edge = Edge(kFar, 0.0, 0.0);
  vec2 nearestNormal = vec2(0.0);
  int nearest = at;
  do {
    vec4 low = numbersAt(at), high = numbersAt(at + 1);
    vec3 field = quadraticAt(low, high, p);
    vec2 gradient = field.yz * fromPixels + vec2(1e-15, 0.0);
    float slope = length(gradient);
    vec2 normal = gradient / slope;
    // The root along the gradient, which is exact for a circle however small.
    vec2 way = fromPixels * normal;
    float bend = dot(high.xyz, way.xxy * way.xyy);
    float away = 2.0 * field.x / (slope + sqrt(max(slope * slope - 4.0 * field.x * bend, 0.0)));
    if ((away > edge.away) == (low.w != 0.0)) {
      edge.away = away;
      nearestNormal = normal;
      nearest = at;
    }
    at += patterned ? 4 : 2;
  } while (at < end);

  if (kPatterns) {
    vec4 outward = numbersAt(patterned ? nearest + 2 : nearest);
    vec4 onward = numbersAt(patterned ? nearest + 3 : nearest);
    vec2 radial = vec2(outward.x + dot(outward.yz, p), dot(onward.yz, p));
    vec2 turning = (radial.x * onward.yz - radial.y * outward.yz) / max(dot(radial, radial), 1e-12);
    vec2 tangent = fromPixels * vec2(-nearestNormal.y, nearestNormal.x);
    edge.phase = outward.w + onward.w * atan(radial.y, radial.x);
    edge.period = 1.0 / max(abs(onward.w * dot(turning, tangent)), 1e-6);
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
    float away = abs(edge.away);
    if (patterned) away = toPattern(paint, away, edge.phase, edge.period);
    vec4 layer =
        over(lineAt(paint, away), paint.fill * clamp(0.5 + edge.away, 0.0, 1.0));
    if (!kBounds || serves(paint.flags, cell.point)) colour = over(colour, layer);
    at = end;
  } while (at < cell.end && colour.a < 0.999);
  outColour = forTarget(colour, kHdrTarget);
}
