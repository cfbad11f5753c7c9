// The lamps' shadow maps.
#ifndef TELLURION_RENDER_LAMPS_LAMP_SHADOW_GLSL
#define TELLURION_RENDER_LAMPS_LAMP_SHADOW_GLSL
#include "render/shadow_volumes/volume_shade.glsl"

layout(constant_id = 60) const int kLampShadowTaps = 0;  // 0, 1 or 4.

// Six for each shadowed lamp. Their columns' xyz give u and v times the depth, and the depth; their
// w a texel's angle, its width in uv, and the near plane. All are 0 if the lamp has no map.
layout(set = 0, binding = 38, std430) readonly buffer LampFaces {
  mat3x4 all[];
} lampFaces;
layout(set = 0, binding = 39) uniform sampler2DShadow lampDepths;

float seenInLampMap(int shadow, vec3 fromLamp, vec3 normal) {
  vec3 size = abs(fromLamp);
  float most = max(max(size.x, size.y), size.z);
  int side = most == size.x ? int(fromLamp.x < 0.0)
                            : most == size.y ? 2 + int(fromLamp.y < 0.0) : 4 + int(fromLamp.z < 0.0);
  mat3x4 face = lampFaces.all[6 * shadow + side];

  // The point is lifted off its surface until the filter clears that, which keeps the shadow joined
  // to what casts it: Holbert, "Saying Goodbye to Shadow Acne", 2011.
  float facing = dot(normal, fromLamp);
  float sine = sqrt(max(1.0 - facing * facing / max(dot(fromLamp, fromLamp), 1e-12), 0.0));
  float texel = face[0].w * dot(face[2].xyz, fromLamp);
  vec3 seen = (fromLamp + normal * (texel * (0.6 + (kLampShadowTaps > 1 ? 2.2 : 1.3) * sine))) * mat3(face);
  float ahead = max(seen.z, 1e-3);
  vec3 at = vec3(seen.xy, face[2].w) / ahead;
  at.z = face[2].w > 0.0 ? min(at.z * (1.0 + face[0].w), 1.0) : 1.0;
  if (kLampShadowTaps == 1 || normal == vec3(0.0)) return textureLod(lampDepths, at, 0.0);
  vec3 step = vec3(0.6, -0.6, 0.0) * face[1].w;
  return 0.25 * (textureLod(lampDepths, at + step.xxz, 0.0) + textureLod(lampDepths, at + step.xyz, 0.0) +
                 textureLod(lampDepths, at + step.yxz, 0.0) + textureLod(lampDepths, at + step.yyz, 0.0));
}

// How much of a lamp a point sees. `shadow` is the lamp's place in LampList::shadowed, or negative,
// and `normal` is 0 for a point in the air. All lamplight passes through here.
float lampVisibility(int shadow, vec3 fromLamp, vec3 normal) {
  float seen = 1.0;
  if (kLampShadowTaps > 0) {
    // A software driver would run an `if` even where no pixel needs it, but skips an idle loop.
    for (int left = shadow; left >= 0; left = -1) seen = seenInLampMap(left, fromLamp, normal);
  }
  return seen * lampPastVolumes(shadow);
}

#endif
