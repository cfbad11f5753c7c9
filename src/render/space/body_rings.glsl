// Rings, as a layer of particles that scatter light once.
#include "render/space/body_params.h"
#include "render/space/eclipse.glsl"

// Their light, as a share of white's, and their opacity. `point` is in their plane.
vec4 ringsSeen(sampler2D profile, vec3 point, vec3 toEye, float blur) {
  vec4 rings = ringsAt(profile, length(point) / body.ringsLength, blur / body.ringsLength);
  float lit = max(abs(body.toStar.z), 0.004), seen = max(abs(toEye.z), 0.004);
  float toLight = exp(-rings.a / lit), toView = exp(-rings.a / seen);
  float reflected = lit / (lit + seen) * (1.0 - toLight * toView);
  float apart = seen - lit;
  float passed = abs(apart) < 1e-3 ? rings.a / seen * toView : lit / apart * (toView - toLight);
  // Light that is scattered many times leaks through even the densest ring.
  passed += 0.06 * lit * (1.0 - toView) * exp(-0.45 * rings.a);

  // Ice is brightest when full, and dust when it is lit from behind.
  float phase = dot(toEye, body.toStar);
  float ice = 0.5 + 0.65 * pow(0.5 + 0.5 * phase, 2.0) + 0.15 * smoothstep(0.99, 1.0, phase);
  float dust = 2.5 * pow(0.5 - 0.5 * phase, 8.0) * exp(-2.0 * rings.a);
  float light = (toEye.z * body.toStar.z > 0.0 ? reflected : passed) * (ice + dust);
  // The lit face stays in sight as the star sinks, as its particles stand out of the plane.
  light *= inversesqrt(max(2.0 * lit / (lit + seen), 0.1) * 0.6 + 0.4);

  vec3 toStar = normalize(body.toStar * vec3(1.0, 1.0, body.stretch));
  float behind = -dot(point, toStar);
  float edge = behind * body.starRadius + blur + 0.002;
  float unshaded = behind > 0.0 ? smoothstep(-edge, edge, length(cross(point, toStar)) - 1.0) : 1.0;
  // The globe lights them too, most where they face its day side.
  float globe = 0.05 * (1.05 + dot(normalize(point), toStar)) / dot(point, point) * (1.0 - toView);
  return vec4(rings.rgb * (light * unshaded + globe + body.fill * (1.0 - toView)), 1.0 - toView);
}
