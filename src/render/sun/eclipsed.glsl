// What another body, and the rings of the camera's own, leave of the Sun's light.
#ifndef TELLURION_RENDER_SUN_ECLIPSED_GLSL
#define TELLURION_RENDER_SUN_ECLIPSED_GLSL
#include "render/space/eclipse.glsl"
#include "render/sun/place.glsl"

layout(constant_id = 72) const bool kEclipsed = false;
layout(constant_id = 73) const bool kUnderRings = false;

layout(set = 0, binding = 48) uniform sampler2D homeRings;

float sunShowingAt(vec3 fromEye) {
  float showing = 1.0;
  if (kEclipsed) {
    showing = starShowing(normalize(sun.toSun - fromEye * sun.sunNearness), sun.sunRadius,
                          sun.occluder.xyz - fromEye, sun.occluder.w);
  }
  if (kUnderRings) {
    vec3 point = frame.eyeOnSphere / vec3(1.0, 1.0, frame.roundness) + fromEye;
    showing *= pastRings(homeRings, point / sun.ringsLength, sun.toSun, sun.sunRadius,
                         length(fromEye) * 2.0 * frame.window.z / frame.pixels.x / sun.ringsLength);
  }
  return showing;
}

// What the air has at the heart of a shadow, from the daylight round it.
const vec3 kStrayLight = vec3(1.6e-4, 2.4e-4, 4.4e-4);

vec3 airlitAt(vec3 fromEye) {
  if (!kEclipsed && !kUnderRings) return vec3(1.0);
  return mix(kStrayLight, vec3(1.0), sunShowingAt(fromEye));
}

// The same for the whole sky in a direction. Low down it reaches out of the shadow, and what comes
// from so far is red. `depth` is the air's scale height.
vec3 airlitToward(vec3 direction, float depth) {
  if (!kEclipsed && !kUnderRings) return vec3(1.0);
  float rise = dot(direction, frame.eyeUp);
  vec3 lowest = direction * max(-rise, 0.0) * (frame.radius + sun.eyeHeight);
  vec3 run = direction * depth / (max(rise, 0.0) + 0.07);
  return vec3(0.55, 0.74, 0.88) * airlitAt(lowest + 0.3 * run) + vec3(0.35, 0.22, 0.11) * airlitAt(lowest + run) +
         vec3(0.1, 0.04, 0.01) * airlitAt(lowest + 2.5 * run);
}

#endif
