// One lamp, and its light at a point.
#ifndef TELLURION_RENDER_LAMPS_LAMP_GLSL
#define TELLURION_RENDER_LAMPS_LAMP_GLSL
#include "render/lamps/lamp_sea.glsl"
#include "render/lamps/lamp_shadow.glsl"

layout(constant_id = 58) const bool kLamps = false;
layout(constant_id = 59) const bool kSpotLamps = false;

// ShaderLamp.
struct Lamp {
  vec4 place;  // From the eye, and one over the square of its range.
  vec3 light;
  int shadow;
  vec4 cone;
};
layout(set = 0, binding = 34, std430) readonly buffer Lamps {
  Lamp all[];
} lamps;

// What a lamp casts on a surface that faces it.
struct Lamplight {
  vec3 toward, light;
};

// A lamp is no point, so its light stops growing this near to it.
const float kLampRadius = 0.08;
// So that sums of light fit in 16 bits.
const float kBrightestLamplight = 4000.0;

float shareInCone(vec4 cone, vec3 outward) {
  float share = clamp(dot(cone.xyz, outward) + cone.w, 0.0, 1.0);
  return share * share;
}

// It takes the inverse square smoothly to nothing at the range: Karis, "Real Shading in Unreal
// Engine 4", 2013.
float shareInRange(float squareOfShare) {
  float window = max(1.0 - squareOfShare * squareOfShare, 0.0);
  return window * window;
}

Lamplight lamplightInAir(uint number, vec3 fromEye, vec3 normal) {
  vec4 place = lamps.all[number].place;
  bool directional = place.w == 0.0;
  vec3 toLamp = place.xyz - fromEye * (directional ? 0.0 : 1.0);
  float squared = max(dot(toLamp, toLamp), 1e-12);
  vec3 toward = toLamp * inversesqrt(squared);
  float share = shareInRange(squared * place.w) / max(squared, kLampRadius * kLampRadius);
  if (kSpotLamps) share *= shareInCone(lamps.all[number].cone, -toward);
  share *= lampVisibility(share > 0.0 ? lamps.all[number].shadow : -1, -toLamp, normal);
  return Lamplight(toward, lamps.all[number].light * share);
}

// The same, less what any water on the way takes.
Lamplight lamplightFrom(uint number, vec3 fromEye, vec3 normal) {
  Lamplight lamp = lamplightInAir(number, fromEye, normal);
  if (!kLampsInWater) return lamp;
  vec4 place = lamps.all[number].place;
  float metres = metresInWater(fromEye, place.w == 0.0 ? fromEye + 1e3 * place.xyz : place.xyz);
  // The water's pass will dim a sunken surface as if all its light came down from above.
  if (normal != vec3(0.0)) metres += min(heightOverWater(fromEye), 0.0);
  lamp.light *= exp(min(-kLampDiffusion * lampSea.extinction * metres, 6.0));
  return lamp;
}

vec3 withinBounds(vec3 light) {
  return light * min(kBrightestLamplight / max(max(light.r, light.g), max(light.b, 1e-9)), 1.0);
}

#endif
