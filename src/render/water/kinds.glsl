// What the sea and lakes are like.
#include "render/water/water_params.h"

const float kRefraction = 1.333;
// Scattered light goes on, so daylight fades more slowly than a picture does.
const float kDiffusion = 0.5;

struct Body {
  vec3 albedo, extinction;
};

// Lakes are darker, greener and less clear.
Body bodyOf(float lake) {
  return Body(water.albedo * mix(vec3(1.0), vec3(1.6, 0.55, 0.3), lake),
              water.extinction * mix(vec3(1.0), vec3(1.6, 2.6, 4.2), lake));
}

// From far off, shallows and surf would outline every coast a whole pixel wide.
float depthFromAfar(float depth, float metresAway) {
  return depth + 0.1 * max(metresAway * water.pixel - 25.0, 0.0);
}

// A lake that shows from very far off is large enough to be rough.
float calmFromAfar(float metresAway) {
  return 1.0 - smoothstep(20.0, 200.0, metresAway * water.pixel);
}
