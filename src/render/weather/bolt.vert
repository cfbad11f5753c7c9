#version 450
#include "render/sun/light.glsl"
#include "render/weather/streak.glsl"

// Two to a streak: an end and its radius, then the other end and its radiance.
layout(set = 0, binding = 1, std430) readonly buffer Pieces {
  vec4 ends[];
} pieces;

layout(location = 0) out vec3 shape;
layout(location = 1) flat out vec4 light;

void main() {
  int index = gl_VertexIndex / 3;
  vec4 from = pieces.ends[2 * index], to = pieces.ends[2 * index + 1];
  Streak streak = streakBetween(from.xyz, to.xyz, from.w);
  Place place = placeAt(from.xyz);
  // A bolt is far brighter than it is drawn, so it shows through more rain than the ground does.
  vec3 through = pow(veilTo(place).through + 1e-20, vec3(0.45));
  float underClouds = 1.0 - smoothstep(0.88, 1.03, place.height / weather.cloudBase);

  gl_Position = streak.position;
  shape = streak.shape;
  light = vec4(kFlashColour * through * to.w * streak.thinned * underClouds, 0.0);
}
