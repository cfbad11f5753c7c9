#version 450
#include "render/particles/puff_look.glsl"
#include "render/sun/sun_params.h"

layout(set = 0, binding = 3) uniform sampler2D depths;

// It thins out just in front of a surface, where its square would show an edge.
void main() {
  float behind = sun.nearPlane / max(texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r, 1e-12);
  float gap = behind - sun.nearPlane / gl_FragCoord.z;
  outColour = puffHere() * clamp(gap / (0.5 * flameRadius.a), 0.0, 1.0);
}
