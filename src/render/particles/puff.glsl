// Places a corner of a particle's square, which faces the eye's position, so that it is the same in
// each part of a poster and each face of a panorama.
#include "render/colour.glsl"
#include "render/frame_params.h"

struct Puff {
  vec3 fromEye;
  float radius;
  float opacity, spent, seed;
  uint colour;  // Its alpha is the kind.
};
layout(set = 0, binding = 1, std430) readonly buffer Puffs {
  Puff all[];
} puffs;

layout(location = 0) out vec4 cornerAndNoise;
layout(location = 1) out vec3 lit;    // What it shows of the light that falls on it.
layout(location = 2) flat out vec4 hazeOpacity;
layout(location = 3) flat out vec4 flameRadius;
layout(location = 4) flat out vec2 spentAndKind;

struct Corner {
  Puff puff;
  vec3 fromEye;
  vec3 normal;  // As if the puff were a ball.
  vec3 albedo, flame;
};

Corner placeCorner() {
  Puff puff = puffs.all[gl_VertexIndex / 6];
  int index = gl_VertexIndex % 6;
  vec2 corner = vec2(0x32 >> index & 1, 0x2c >> index & 1) * 2.0 - 1.0;
  vec4 colour = unpackUnorm4x8(puff.colour);
  float kind = colour.a * 255.0;
  float burning = step(kind, 0.5);

  vec3 toEye = normalize(-puff.fromEye);
  vec3 right = normalize(cross(frame.eyeUp, toEye) + 1e-5 * cross(frame.eyeUp, frame.eyeUp.yzx));
  vec3 outward = right * corner.x + cross(toEye, right) * corner.y * mix(1.0, 1.45, burning);
  vec3 fromEye = puff.fromEye + outward * puff.radius;
  gl_Position = frame.clipFromView * vec4(mat3(frame.viewFromEcef) * fromEye, 1.0);

  // Smoke rolls slowly, and flames lick upward.
  float turn = (puff.seed * 40.0 + (puff.seed - 0.5) * 3.0 * puff.spent) * (1.0 - burning);
  vec2 turned = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * corner;
  vec2 noise = turned * mix(vec2(0.16), vec2(0.14, 0.09), burning) + puff.seed * vec2(7.3, 13.1) -
               vec2(0.0, 0.35 * burning * puff.spent);
  cornerAndNoise = vec4(corner, noise);
  spentAndKind = vec2(puff.spent, kind);
  vec3 paint = lightFromColour(colour.rgb);
  return Corner(puff, fromEye, normalize(outward + 0.6 * toEye), paint * (1.0 - burning), paint * burning);
}
