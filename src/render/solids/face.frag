#version 450
#include "render/drape/paint.glsl"

layout(constant_id = 0) const bool kHdrTarget = false;

layout(location = 0) flat in vec4 faceColour;
layout(location = 0) out vec4 outColour;

void main() {
  outColour = forTarget(premultiplied(faceColour), kHdrTarget);
}
