// The air at a point, and the tables that hold for any view. Light is a share of the source's, a
// `rise` is a cosine to the zenith, and lengths are metres.
#ifndef TELLURION_RENDER_MEDIUM_GLSL
#define TELLURION_RENDER_MEDIUM_GLSL
#include "render/atmosphere/atmosphere_params.h"
#include "render/chapman.glsl"

const float kSunRadius = 0.00465;
// No light reaches the air where the Sun is lower than this.
const float kDeepestTwilight = -0.42;

struct Medium {
  vec3 rayleigh, mie;  // What each scatters.
  vec3 extinction;
};

Medium mediumAt(float height) {
  vec3 rayleigh = air.rayleigh * exp(-height / air.rayleighScale);
  vec3 mie = air.mie * exp(-height / air.mieScale);
  float ozone = max(1.0 - abs(height - air.ozoneHeight) / air.ozoneHalfWidth, 0.0);
  return Medium(rayleigh, mie, rayleigh + mie * air.mieExtinction + air.ozone * ozone);
}

float rayleighPhase(float cosine) {
  return 3.0 / (16.0 * kPi) * (1.0 + cosine * cosine);
}

// Cornette and Shanks, 1992.
float miePhase(float cosine, float g) {
  float spread = 1.0 + g * g - 2.0 * g * cosine;
  return 3.0 / (8.0 * kPi) * (1.0 - g * g) / (2.0 + g * g) * (1.0 + cosine * cosine) /
         (spread * sqrt(spread));
}

// The square of the distance to the horizon, in a form that keeps its precision near the ground.
float horizonSquared(float height) {
  return height * (2.0 * air.radius + height);
}

float horizonRise(float height) {
  return -sqrt(horizonSquared(height)) / (air.radius + height);
}

// A table's first and last texels lie at 0 and 1.
vec2 inTable(vec2 unit, ivec2 size) {
  return (0.5 + unit * vec2(size - 1)) / vec2(size);
}

vec2 ofTexel(vec2 texel, ivec2 size) {
  return (texel - 0.5) / vec2(size - 1);
}

// The optical depth from a point to space, by its height and the rise above its horizon.
// Alpha is the kilometres of sea-level aerosol.
vec4 depthToSpace(sampler2D table, float height, float rise) {
  float horizon = horizonRise(height);
  vec2 unit = vec2(max(rise - horizon, 0.0) / (1.0 - horizon), height / air.top);
  return textureLod(table, inTable(sqrt(unit), kDepthTableSize), 0.0);
}

vec3 directLight(sampler2D table, float height, float rise) {
  float risen = clamp(0.5 + 0.5 * (rise - horizonRise(height)) / kSunRadius, 0.0, 1.0);
  return risen * exp(-depthToSpace(table, height, rise).rgb);
}

// The tables of diffuse light are finest round sunset. They hold logarithms, since twilight fades
// by a factor of ten every two degrees.
const float kSunsetUnit = 0.55;

vec2 diffuseEntry(vec2 unit) {
  float side = unit.x < kSunsetUnit ? 1.0 - unit.x / kSunsetUnit
                                    : (unit.x - kSunsetUnit) / (1.0 - kSunsetUnit);
  float rise = unit.x < kSunsetUnit ? side * kDeepestTwilight : side * (0.2 + 0.8 * side);
  return vec2(unit.y * unit.y * air.top, rise);
}

vec2 inDiffuseTable(float height, float rise) {
  float above = (sqrt(0.04 + 3.2 * max(rise, 0.0)) - 0.2) / 1.6;
  float x = kSunsetUnit * (1.0 - min(rise, 0.0) / kDeepestTwilight) + (1.0 - kSunsetUnit) * above;
  return inTable(vec2(x, sqrt(height / air.top)), kDiffuseTableSize);
}

vec4 diffuseLight(sampler2D table, float height, float rise) {
  vec4 held = textureLod(table, inDiffuseTable(height, rise), 0.0);
  return vec4(exp2(held.rgb), held.a);
}

#endif
