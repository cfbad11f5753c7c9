#version 450
// What a pass is first compiled with, to find its faults and its parameters.
#include "render/shading/pass_interface.glsl"

vec3 colourAt(vec2 position) {
  return vec3(0.0);
}

float distanceAt(vec2 position) {
  return kSky;
}

void main() {
  Pixel here;
  usr0shade(here);
}
