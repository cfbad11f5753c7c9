#version 450
// After Lottes's FXAA (2009): finds each stair's ends, and blends across it by the share of the
// pixel that the true edge covers. Alpha holds luma. It reads at most 30 pixels away.
layout(set = 0, binding = 0) uniform sampler2D colours;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outColour;

const int kSteps = 8;
const float kReach[kSteps] = float[](1.0, 2.5, 4.5, 6.5, 8.5, 12.5, 18.5, 28.5);

vec4 at(vec2 offset) {
  return textureLod(colours, (gl_FragCoord.xy + offset) / vec2(textureSize(colours, 0)), 0.0);
}

vec4 beside(int x, int y) {
  ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(colours, 0) - 1);
  return texelFetch(colours, pixel, 0);
}

// How far the edge runs one way, and how luma there differs from the edge's.
vec2 endOf(vec2 start, vec2 along, float edge, float threshold) {
  vec2 end = vec2(0.0);
  for (int i = 0; i < kSteps && abs(end.y) < threshold; ++i) {
    end = vec2(kReach[i], at(start + kReach[i] * along).a - edge);
  }
  return end;
}

void main() {
  vec4 own = beside(0, 0);
  outColour = vec4(own.rgb, 1.0);
  vec4 up = beside(0, -1), down = beside(0, 1), left = beside(-1, 0), right = beside(1, 0);
  float most = max(max(max(up.a, down.a), max(left.a, right.a)), own.a);
  float range = most - min(min(min(up.a, down.a), min(left.a, right.a)), own.a);
  // It fades in, so that no pixel jumps as an edge gains contrast.
  float strength = clamp(range / max(0.025, 0.07 * most) - 1.0, 0.0, 1.0);
  if (strength == 0.0) return;

  vec4 corners = vec4(beside(-1, -1).a, beside(1, -1).a, beside(-1, 1).a, beside(1, 1).a);
  float bendDown = abs(corners.x + corners.z - 2.0 * left.a) + abs(corners.y + corners.w - 2.0 * right.a) +
                   2.0 * abs(up.a + down.a - 2.0 * own.a);
  float bendAcross = abs(corners.x + corners.y - 2.0 * up.a) + abs(corners.z + corners.w - 2.0 * down.a) +
                     2.0 * abs(left.a + right.a - 2.0 * own.a);
  // The offsets keep ties between whole levels from being decided by rounding.
  bool level = bendDown + 1e-3 >= bendAcross;
  vec4 before = level ? up : left, after = level ? down : right;
  bool back = abs(before.a - own.a) + 1e-3 >= abs(after.a - own.a);
  vec4 other = back ? before : after;
  vec2 along = level ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
  vec2 start = (back ? -0.5 : 0.5) * along.yx;

  float edge = 0.5 * (own.a + other.a), threshold = 0.25 * abs(own.a - other.a) + 4e-4;
  vec2 a = endOf(start, -along, edge, threshold), b = endOf(start, along, edge, threshold);
  vec2 nearer = a.x < b.x ? a : b;
  bool covered = (nearer.y < 0.0) != (own.a < edge);
  float share = covered ? 0.5 - nearer.x / (a.x + b.x) : 0.0;
  outColour.rgb = mix(own.rgb, other.rgb, share * strength);
}
