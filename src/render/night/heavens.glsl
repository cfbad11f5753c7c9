// What the Sun, the Moon and the stars share.
#ifndef TELLURION_RENDER_NIGHT_HEAVENS_GLSL
#define TELLURION_RENDER_NIGHT_HEAVENS_GLSL
#include "render/night/night_params.h"
#include "render/square.glsl"
#include "render/sun/place.glsl"

SHADER_UNIFORMS_AT(1, HeavensParams, heavens, HEAVENS_FIELDS)

// At the picture's centre.
float pixelAngle() {
  return 2.0 * frame.window.z / frame.pixels.x;
}

vec4 clipAtInfinity(vec3 direction) {
  return frame.clipFromView * (frame.viewFromEcef * vec4(direction, 0.0));
}

// The share of a pixel that a disc covers. `ray` has unit length.
float discCover(vec3 ray, vec3 centre, float radius) {
  return clamp((radius - distance(ray, centre)) / pixelAngle() + 0.5, 0.0, 1.0);
}

float pastTheMoon(vec3 ray) {
  return 1.0 - discCover(ray, sun.toMoon, heavens.moonRadius);
}

#endif
