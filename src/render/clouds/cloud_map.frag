#version 450
#include "render/clouds/cloud_field.glsl"
#include "render/clouds/cloud_map.glsl"

layout(location = 0) in vec2 clip;
layout(location = 0) out float outExcess;

void main() {
  vec3 place = offMap(clip);
  vec2 across = place.xy / (air.radius + clouds.base);
  vec3 radial = mat3(sun.sphereFromTable) * vec3(across, sqrt(max(1.0 - dot(across, across), 0.0)));
  // The billows take the place of the finest octaves, which would be upright ribs.
  outExcess = cloudFieldAt(radial, 0.0, 0.6 * place.z, 3).excess;
}
