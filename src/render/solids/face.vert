#version 450
#include "render/frame_params.h"

layout(location = 0) in vec3 fromEye;
layout(location = 1) in vec4 colour;

layout(location = 0) flat out vec4 faceColour;

void main() {
  gl_Position = frame.clipFromView * vec4(mat3(frame.viewFromEcef) * fromEye, 1.0);
  faceColour = colour;
}
