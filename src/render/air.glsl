// A plain atmosphere, whose density falls exponentially with height. Amounts of air are in units of
// the column above sea level.
#include "render/chapman.glsl"
#include "render/frame_params.h"

const float kScaleHeight = 8000.0;
// What a great depth of air looks like: the sky at the horizon, and the furthest hills.
const vec3 kHazeLight = vec3(0.64, 0.75, 0.90);
const float kMaxDaylight = 1.08;

float airBeyond(float height, float rise) {
  return columnsBeyond(height, rise, kScaleHeight, frame.radius);
}

float airFromEye(float eyeRise, float height, float rise, float lowest) {
  return columnsBetween(vec2(frame.eyeHeight, eyeRise), vec2(height, rise), lowest, kScaleHeight,
                        frame.radius);
}

// 1 below the eye, fading round the globe away from the light. It never reaches night.
float daylight(vec3 up) {
  const float kWrap = 0.45;
  float facing = (dot(up, frame.light) + kWrap) / (frame.lightHeight + kWrap);
  return mix(1.0, clamp(0.14 + 0.86 * facing, 0.14, kMaxDaylight), frame.air);
}
