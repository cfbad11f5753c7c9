#version 450
#include "render/air.glsl"
#include "render/colour.glsl"

layout(constant_id = 0) const bool kHdrTarget = false;
layout(constant_id = 1) const bool kToneMapped = true;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outColour;

void main() {
  vec3 inView = vec3(frame.window.xy + frame.window.zw * vec2(clip.x, -clip.y), 1.0);
  // On the sphere, so that the glow hugs the flattened globe at the poles as at the equator.
  vec3 ray = normalize((inView * mat3(frame.viewFromEcef)) * vec3(1.0, 1.0, frame.roundness));
  float along = dot(ray, frame.eyeOnSphere);
  vec3 lowestPoint = frame.eyeOnSphere - ray * min(along, 0.0);
  float lowestRadius = length(lowestPoint);

  float air = airBeyond(frame.eyeHeight, along / length(frame.eyeOnSphere));
  if (along < 0.0) air = 2.0 * airBeyond(lowestRadius - frame.radius, 0.0) - air;

  vec3 light = frame.thickHaze.rgb * (1.0 - exp(-frame.skyScattering.rgb * max(air, 0.0)));
  light *= frame.skyShown * daylight(lowestPoint / lowestRadius);
  outColour = kToneMapped ? litPixel(light, kHdrTarget)
                          : vec4(kHdrTarget ? light : colourFromLight(light), 1.0);
}
