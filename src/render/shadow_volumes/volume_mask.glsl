// For the shaders that light the very depths that ShadowVolumePass::record was last given.
#ifndef TELLURION_RENDER_VOLUME_MASK_GLSL
#define TELLURION_RENDER_VOLUME_MASK_GLSL
#include "render/shadow_volumes/volume_shade.glsl"

layout(constant_id = 70) const bool kShadowVolumes = false;
layout(set = 0, binding = 46) uniform sampler2D volumeMask;

void readShadowVolumes(ivec2 pixel) {
  if (!kShadowVolumes) return;
  // With no volume in view, the mask is one blank texel.
  pixel = min(pixel, textureSize(volumeMask, 0) - 1);
  hiddenByVolumes = uint(texelFetch(volumeMask, pixel, 0).r * 255.0 + 0.5);
}

#endif
