#version 450
#include "render/night/heavens.glsl"
#include "render/night/sphere_map.glsl"
#include "render/sun/light.glsl"

layout(set = 0, binding = 2) uniform sampler2D panorama;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

void main() {
  vec3 ray = normalize(rayThrough(clip));
  vec3 icrf = ray * mat3(heavens.ecefFromIcrf);
  // The panorama is seen from within, with 18 h of right ascension in its middle.
  float value = sphereMapAt(panorama, vec3(-icrf.y, -icrf.x, icrf.z), pixelAngle());
  // The bright clouds towards the centre are of old, yellow stars.
  vec3 tint = mix(vec3(0.85, 0.97, 1.25), vec3(1.2, 0.98, 0.76), smoothstep(0.08, 0.5, value));
  float light = heavens.milkyWay * value * sqrt(value) * pastTheMoon(ray);
  outLight = vec4(tint * light * skyToward(ray).through, 0.0);
}
