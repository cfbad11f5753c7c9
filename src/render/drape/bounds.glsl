// How far a pixel is from the edges of a shape. The shader defines kPatterns before it includes this.
#include "render/drape/cells.glsl"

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

// The shape's line, over `fill` where that is inside it.
vec4 outlined(Paint paint, vec4 fill, Edge edge, bool patterned) {
  float away = abs(edge.away);
  if (patterned) away = toPattern(paint, away, edge.phase, edge.period);
  return over(lineAt(paint, away), fill * clamp(0.5 + edge.away, 0.0, 1.0));
}
