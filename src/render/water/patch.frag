#version 450
#include "render/water/patch_params.h"
#include "render/water/surface_out.glsl"

layout(set = 2, binding = 0) uniform sampler2DArray imagery;

layout(location = 0) in vec2 uv;

void main() {
  vec3 inPool = vec3(square.imagery.xy + uv * square.imagery.z, square.imagery.w);
  vec3 colour = kFlooded ? texture(imagery, inPool).rgb : vec3(0.0);
  float depth = waterDepthAt(square.depths, uv);
  float opaque = opaqueDepth();
  // The shore's mesh may stand a pixel clear of the sea, which then goes on beneath it.
  if (isHiddenBy(opaque) || (depth <= 0.0 && opaque > 0.0)) discard;
  leaveSurface(depth, colour, 0.0);
}
