// A map of the field round the eye, so that a step through the volume reads one texel. Texels grow
// with their distance. Places are metres along x and y of the view's tables.
#ifndef TELLURION_RENDER_CLOUD_MAP_GLSL
#define TELLURION_RENDER_CLOUD_MAP_GLSL
#include "render/clouds/cloud_params.h"

float mapSpan() {
  return log(1.0 + clouds.reach / clouds.mapCore);
}

vec2 onMap(vec2 place) {
  float metres = length(place) + 1.0;
  return 0.5 + place * (0.5 * log(1.0 + metres / clouds.mapCore) / (metres * mapSpan()));
}

// `clip` runs from −1 to 1. The third number is a texel's length there.
vec3 offMap(vec2 clip) {
  float radius = max(length(clip), 1e-6);
  float grown = clouds.mapCore * exp(radius * mapSpan());
  return vec3(clip / radius * (grown - clouds.mapCore), grown * mapSpan() * 2.0 / float(kCloudMapSide));
}

#endif
