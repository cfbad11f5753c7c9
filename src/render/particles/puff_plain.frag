#version 450
#include "render/colour.glsl"
#include "render/particles/puff_look.glsl"

layout(constant_id = 0) const bool kHdrTarget = false;

void main() {
  vec4 puff = puffHere();
  outColour = litPixel(puff.rgb / max(puff.a, 1e-4), kHdrTarget) * puff.a;
}
