#version 450
#include "render/sun/light.glsl"

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 outLight;

void main() {
  outLight = vec4(skyToward(rayThrough(clip)).light, 1.0);
}
