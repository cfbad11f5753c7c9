#include "render/night/night_params.h"
#include "render/night/sphere_map.glsl"
#include "render/space/backdrop.glsl"

SHADER_UNIFORMS_AT(1, HeavensParams, heavens, HEAVENS_FIELDS)
layout(set = 0, binding = 2) uniform sampler2D panorama;

layout(location = 0) in vec2 clip;

void main() {
  vec3 ray = pixelRay();
  vec3 icrf = ray * mat3(heavens.viewFromStars);
  // The panorama is seen from within, with 18 h of right ascension in its middle.
  float value = sphereMapAt(panorama, vec3(-icrf.y, -icrf.x, icrf.z), pixelAngle());
  // The bright clouds towards the centre are of old, yellow stars.
  vec3 tint = mix(vec3(0.85, 0.97, 1.25), vec3(1.2, 0.98, 0.76), smoothstep(0.08, 0.5, value));
  showInSpace(ray, tint * heavens.milkyWay * value * sqrt(value), 0.0, 1.0, 0.0);
}
