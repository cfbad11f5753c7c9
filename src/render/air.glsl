// A plain atmosphere, whose density falls exponentially with height. Amounts of air are in units of
// the Earth's column above sea level.
#include "render/chapman.glsl"
#include "render/frame_params.h"

const float kMaxDaylight = 1.08;

float airBeyond(float height, float rise) {
  return frame.airAmount * columnsBeyond(height, rise, frame.airScaleHeight, frame.radius);
}

float airFromEye(float eyeRise, float height, float rise, float lowest) {
  return frame.airAmount * columnsBetween(vec2(frame.eyeHeight, eyeRise), vec2(height, rise), lowest,
                                          frame.airScaleHeight, frame.radius);
}

float hazeTo(vec3 fromEye, vec3 up, float height) {
  vec3 ray = normalize(fromEye);
  float rise = dot(ray, up);
  float lowest = height - 0.5 * frame.radius * rise * rise;
  // The eye's height is above the ellipsoid, so the point's is too where the two are close.
  float nearby = dot(fromEye, frame.eyeUp) + frame.eyeHeight +
                 0.5 * dot(fromEye, fromEye) * (1.0 - rise * rise) / frame.radius;
  float air = airFromEye(dot(ray, frame.eyeUp), clamp(nearby, height - 110.0, height + 110.0), rise,
                         lowest);
  // Thinner when looking down, which keeps the view from orbit clear, and thicker towards the
  // horizon, where it must meet the sky.
  return (1.0 - exp(-air * mix(0.056 + 0.0045 * air, 0.008, sqrt(abs(rise))))) * frame.air;
}

vec3 inHaze(vec3 light, float haze) {
  return mix(light, mix(frame.thinHaze.rgb, frame.thickHaze.rgb, haze), haze);
}

// 1 below the eye, fading round the globe away from the light. It never reaches night.
float daylight(vec3 up) {
  const float kWrap = 0.45;
  float facing = (dot(up, frame.light) + kWrap) / (frame.lightHeight + kWrap);
  return mix(1.0, clamp(0.14 + 0.86 * facing, 0.14, kMaxDaylight), frame.air);
}
