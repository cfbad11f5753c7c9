#ifndef TELLURION_RENDER_ATMOSPHERE_PARAMS_H
#define TELLURION_RENDER_ATMOSPHERE_PARAMS_H

#include "gpu/shader_params.h"

// An Atmosphere, and the eye that the view's tables were made for. Their frame has z up and the Sun
// over x.
#define ATMOSPHERE_FIELDS(FIELD)                                       \
  FIELD(vec3, rayleigh)                                                \
  FIELD(float, rayleighScale)                                          \
  FIELD(vec3, mie)                                                     \
  FIELD(float, mieScale)                                               \
  FIELD(vec3, ozone)                                                   \
  FIELD(float, ozoneHeight)                                            \
  FIELD(float, ozoneHalfWidth)                                         \
  FIELD(float, mieExtinction) /* As a multiple of what it scatters. */ \
  FIELD(float, mieAsymmetry)                                           \
  FIELD(float, groundAlbedo)                                           \
  FIELD(vec3, sun)                                                     \
  FIELD(float, radius)                                                 \
  FIELD(vec3, moon)                                                    \
  FIELD(float, moonShare) /* Of the Sun's light. */                    \
  FIELD(float, top)                                                    \
  FIELD(float, eyeHeight)                                              \
  FIELD(float, furthest) /* The distance of the last slice. */
SHADER_UNIFORMS_AT(9, AtmosphereParams, air, ATMOSPHERE_FIELDS)

#ifdef __cplusplus
namespace tellurion::glsl {
#endif
const ivec2 kDepthTableSize = ivec2(128, 64);
const ivec2 kDiffuseTableSize = ivec2(48, 16);
const ivec2 kSkyTableSize = ivec2(128, 128);
const ivec2 kSliceSize = ivec2(40, 48);
const int kSlices = 12;
#ifdef __cplusplus
}
#endif

#endif
