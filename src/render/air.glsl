// A plain atmosphere, whose density falls exponentially with height. Amounts of air are in units of
// the column above sea level.
#include "render/frame_params.h"

const float kScaleHeight = 8000.0;
const float kPi = 3.14159265;
// What a great depth of air looks like: the sky at the horizon, and the furthest hills.
const vec3 kHazeLight = vec3(0.64, 0.75, 0.90);
const float kMaxDaylight = 1.08;

// Along a nearly straight ray, height is a parabola in distance, so the air on it is a Gaussian
// integral. This is the part beyond a point, away from the ray's lowest; `rise` is the cosine to
// the zenith there. The quotient is the bound on erfc of Abramowitz and Stegun, 7.1.13.
float airBeyond(float height, float rise) {
  float flatness = sqrt(frame.radius / (2.0 * kScaleHeight));
  float x = abs(rise) * flatness;
  return exp(-max(height, -kScaleHeight) / kScaleHeight) * 2.0 * flatness /
         (x + sqrt(x * x + 4.0 / kPi));
}

// From the eye to a point. `lowest` is the height at which the endless ray is level.
float airFromEye(float eyeRise, float height, float rise, float lowest) {
  float fromEye = airBeyond(frame.eyeHeight, eyeRise);
  float fromPoint = airBeyond(height, rise);
  if (eyeRise < 0.0 && rise > 0.0) {
    return max(2.0 * airBeyond(lowest, 0.0) - fromEye - fromPoint, 0.0);
  }
  return abs(fromEye - fromPoint);
}

// 1 below the eye, fading round the globe away from the light. It never reaches night.
float daylight(vec3 up) {
  const float kWrap = 0.45;
  float facing = (dot(up, frame.light) + kWrap) / (frame.lightHeight + kWrap);
  return mix(1.0, clamp(0.14 + 0.86 * facing, 0.14, kMaxDaylight), frame.air);
}
