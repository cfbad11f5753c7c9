// The air along a ray, where density falls exponentially with height. Amounts are in units of the
// column above sea level. A `rise` is the cosine of the ray's angle to the zenith at a point.
#ifndef TELLURION_RENDER_CHAPMAN_GLSL
#define TELLURION_RENDER_CHAPMAN_GLSL

const float kPi = 3.14159265;

// Along a nearly straight ray, height is a parabola in distance, so the air on it is a Gaussian
// integral. This is the part beyond a point, away from the ray's lowest. The quotient is Ren and
// MacKenzie's for exp(x²) erfc(x) (2007), which is good to 0.3%.
float columnsBeyond(float height, float rise, float scaleHeight, float radius) {
  const float kFit = 2.7889;
  float flatness = sqrt(kPi * radius / (2.0 * scaleHeight));
  float x = abs(rise) * flatness;
  return exp(-max(height, -scaleHeight) / scaleHeight) * flatness * kFit /
         ((kFit - 1.0) * x + sqrt(x * x + kFit * kFit));
}

// Between two points, each a height and a rise. `lowest` is where the endless ray is level.
float columnsBetween(vec2 from, vec2 to, float lowest, float scaleHeight, float radius) {
  float first = columnsBeyond(from.x, from.y, scaleHeight, radius);
  float second = columnsBeyond(to.x, to.y, scaleHeight, radius);
  if (from.y < 0.0 && to.y > 0.0) {
    return max(2.0 * columnsBeyond(lowest, 0.0, scaleHeight, radius) - first - second, 0.0);
  }
  return abs(first - second);
}

#endif
