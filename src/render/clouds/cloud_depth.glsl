// What stands in front of the clouds.
#ifndef TELLURION_RENDER_CLOUD_DEPTH_GLSL
#define TELLURION_RENDER_CLOUD_DEPTH_GLSL
#include "render/clouds/cloud_params.h"
#include "render/sun/place.glsl"

layout(set = 0, binding = 1) uniform sampler2D depths;

// Along the view's axis. The sky is very far.
float metresAheadAt(ivec2 pixel) {
  return sun.nearPlane / max(texelFetch(depths, min(pixel, ivec2(frame.pixels) - 1), 0).r, 1e-14);
}

// The pixel whose depth stops the ray of a texel at half size. Neighbours take opposite corners, so
// that a line one pixel wide has texels of its own.
ivec2 pixelOfReduced(ivec2 texel) {
  return int(clouds.shrink) * texel + ((texel.x + texel.y) & (int(clouds.shrink) - 1));
}

#endif
