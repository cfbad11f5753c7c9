// What the water's surface leaves for its shading, in two images beside its depth.
#include "render/water/depths.glsl"

layout(set = 0, binding = 1) uniform sampler2D opaqueDepths;

layout(location = 0) out vec4 outFloor;   // Its colour, and 1 on a lake.
layout(location = 1) out float outDepth;  // Of the water. Negative where it is seen from below.

float opaqueDepth() {
  return texelFetch(opaqueDepths, ivec2(gl_FragCoord.xy), 0).r;
}

bool isHiddenBy(float opaque) {
  return opaque > gl_FragCoord.z * 1.0001;
}

void leaveSurface(float depth, vec3 imagery, float lake) {
  outFloor = vec4(floorColour(imagery, lake), lake);
  bool underside = kSubmerged && (!gl_FrontFacing || water.eyeDepth > kWaterline);
  outDepth = max(depth, 1e-3) * (underside ? -1.0 : 1.0);
}
