// One lamp, and its light at a point.
#ifndef TELLURION_RENDER_LAMPS_LAMP_GLSL
#define TELLURION_RENDER_LAMPS_LAMP_GLSL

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

// How much of a lamp with shadows a point sees. `normal` is 0 for a point in the air.
float lampVisibility(int shadow, vec3 fromLamp, vec3 normal) {
  return 1.0;
}

Lamplight lamplightFrom(uint number, vec3 fromEye, vec3 normal) {
  vec4 place = lamps.all[number].place;
  bool directional = place.w == 0.0;
  vec3 toLamp = place.xyz - fromEye * (directional ? 0.0 : 1.0);
  float squared = max(dot(toLamp, toLamp), 1e-12);
  vec3 toward = toLamp * inversesqrt(squared);
  float share = shareInRange(squared * place.w) / max(squared, kLampRadius * kLampRadius);
  if (kSpotLamps) share *= shareInCone(lamps.all[number].cone, -toward);
  share *= lampVisibility(lamps.all[number].shadow, -toLamp, normal);
  return Lamplight(toward, lamps.all[number].light * share);
}

vec3 withinBounds(vec3 light) {
  return light * min(kBrightestLamplight / max(max(light.r, light.g), max(light.b, 1e-9)), 1.0);
}

#endif
