#version 450
#include "render/terrain/ground_look.glsl"

layout(location = 0) in vec2 uv;

// As surface.glsl reads them.
layout(location = 0) out vec4 outColour;
layout(location = 1) out vec4 outFacing;

void main() {
  vec4 ground = reliefAt(uv);
  outColour = vec4(colourAt(uv, ground.a), 1.0);
  outFacing = vec4(ground.xyz, 0.0);
}
