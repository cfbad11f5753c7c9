// The unevenness of the fog's top.
#ifndef TELLURION_RENDER_WEATHER_BILLOWS_GLSL
#define TELLURION_RENDER_WEATHER_BILLOWS_GLSL
#include "render/sun/place.glsl"
#include "render/weather/weather_params.h"

// From 0 to 1.
vec4 scrambled(uvec4 keys) {
  keys = (keys ^ (keys >> 15)) * 0x2c1b3c6du;
  keys = (keys ^ (keys >> 13)) * 0x297a2d39u;
  return vec4(ivec4(keys >> 8)) / 16777216.0;
}

// Periodic value noise: its gradient, then its value from -0.5 to 0.5. It is computed, since that
// costs a software driver less than a fetch from a 3D texture.
vec4 billowNoise(vec3 at) {
  const uvec3 kPrimes = uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
  ivec3 cell = ivec3(floor(at));
  uvec3 low = uvec3(cell & (kBillowPeriod - 1)) * kPrimes;
  uvec3 high = uvec3((cell + 1) & (kBillowPeriod - 1)) * kPrimes;
  uvec4 square = uvec4(low.x, high.x, low.x, high.x) + uvec4(low.yy, high.yy);
  vec4 under = scrambled(square + low.z), over = scrambled(square + high.z);

  vec3 inCell = fract(at), share = inCell * inCell * (3.0 - 2.0 * inCell);
  vec4 face = mix(under, over, share.z);
  vec2 edge = mix(face.xy, face.zw, share.y), alongY = face.zw - face.xy;
  vec2 alongZ = mix(over.xy - under.xy, over.zw - under.zw, share.y);
  vec3 slope = vec3(edge.y - edge.x, mix(alongY.x, alongY.y, share.x), mix(alongZ.x, alongZ.y, share.x));
  return vec4(slope * 6.0 * inCell * (1.0 - inCell), mix(edge.x, edge.y, share.x) - 0.5);
}

// The slope of the fog's top in ECEF, then its height over the mean. Octaves fade out as they near
// the size of `blurMetres`.
vec4 billowsAt(vec3 fromEye, float blurMetres, int octaves) {
  // Three times a rotation. Being whole, it keeps the period.
  const mat3 kFiner = mat3(1, 2, 2, 2, 1, -2, 2, -2, 1);
  vec3 at = (weather.billowsFromEye * vec4(fromEye, 1.0)).xyz;
  mat3 cellsPerMetre = mat3(weather.billowsFromEye);
  float metres = kBillowMetres, height = weather.billowHeight;
  vec4 sum = vec4(0.0);
  for (int octave = 0; octave < octaves; ++octave) {
    vec4 noise = billowNoise(at);
    // Light spreads inside fog, so small billows cast little shade.
    sum += vec4(noise.xyz * cellsPerMetre * min(metres / 900.0, 1.0), noise.w) * height *
           clamp(1.5 - 4.0 * blurMetres / metres, 0.0, 1.0);
    // Each octave bends the next, which hides their lattices.
    at = kFiner * at + 0.22 * noise.yzx;
    cellsPerMetre = kFiner * cellsPerMetre;
    metres /= 3.0;
    height *= octave == 0 ? 0.8 : 0.58;
  }
  return sum;
}

#endif
