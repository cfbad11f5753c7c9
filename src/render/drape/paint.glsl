// Colours a pixel by its distance from a line. Distances are in pixels, and results premultiplied.
#include "render/drape/cell_format.h"
#include "render/frame_params.h"

struct Paint {
  vec4 stroke, fill;
  float width;
  int flags;
};

vec4 premultiplied(vec4 colour) {
  return vec4(colour.rgb * colour.a, colour.a);
}

vec4 over(vec4 top, vec4 below) {
  return top + (1.0 - top.a) * below;
}

Paint paintOf(uvec4 head) {
  return Paint(premultiplied(unpackUnorm4x8(head.x)), premultiplied(unpackUnorm4x8(head.y)),
               float(head.z & 0xffff) / kWidthSteps, int(head.w));
}

// The distance from the middle of the nearest dash, given that from the unbroken line. `phase`
// counts periods, of `period` pixels each.
float toPattern(Paint paint, float across, float phase, float period) {
  int pattern = paint.flags & kPatternMask;
  float along = (fract(phase) - 0.5) * period;
  float radius = 0.5 * paint.width;
  // Where dashes would run together, the line is drawn whole.
  float room = smoothstep(1.0, 2.0, period / max(paint.width, 2.0));
  if (pattern == kArrowheads) {
    float triangle = max(-along - 0.8 * radius, 0.89 * across + 0.45 * (along - 1.2 * radius));
    return radius + (period > 2.0 * paint.width ? triangle : 1e3);
  }
  float share = pattern == kDashed ? 0.31 : pattern == kDashDot ? 0.28 : 0.0;
  float gap = max(abs(along) - max(share * period - radius, 0.0), 0.0);
  if (pattern == kDashDot) gap = min(gap, 0.5 * period - abs(along));
  return pattern == kSolid ? across : length(vec2(across, gap * room));
}

// The share of a pixel that a band covers.
float covered(float radius, float away) {
  return clamp(radius + 0.5 - away, 0.0, min(2.0 * radius, 1.0));
}

vec4 strokeAt(Paint paint, float away) {
  return paint.stroke * covered(0.5 * paint.width, away);
}

// What lies around a line: a halo if it is selected, and a dark edge.
vec4 casingAt(Paint paint, float away) {
  const vec4 kHaloColour = vec4(64.0, 176.0, 255.0, 255.0) / 255.0;  // As around a symbol.
  const vec4 kCasingColour = vec4(0.0, 0.0, 0.0, 0.5);
  bool selected = (paint.flags & kSelected) != 0;
  float radius = 0.5 * paint.width;
  float haloRadius = radius + (selected ? kHalo * frame.pixelRatio : 0.0);
  float halo = covered(haloRadius, away);
  float casing = covered(haloRadius + kCasing * frame.pixelRatio, away);
  float strength = selected ? 1.0 : paint.stroke.a * min(paint.width, 1.0);
  return kHaloColour * (halo - covered(radius, away)) + kCasingColour * (casing - halo) * strength;
}

vec4 lineAt(Paint paint, float away) {
  return strokeAt(paint, away) + casingAt(paint, away);
}

// A target of light holds the squares of colours, where plain blending would make thin paint far
// brighter. This expands (paint + clear × ground)², with the cross term exact for a middling ground.
vec4 forTarget(vec4 paint, bool hdrTarget) {
  if (!hdrTarget) return paint;
  const float kGround = 0.45;
  float clear = 1.0 - paint.a;
  float least = min(paint.r, min(paint.g, paint.b));
  return vec4(paint.rgb * paint.rgb + clear * kGround * (2.0 * paint.rgb - least),
              max(1.0 - clear * (clear + least / kGround), 0.0));
}
