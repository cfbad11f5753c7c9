#ifndef TELLURION_RENDER_CLOUD_PARAMS_H
#define TELLURION_RENDER_CLOUD_PARAMS_H

#include "gpu/shader_params.h"

// Lengths are metres, as drawn. An era is one life of the pattern: see cloud_layer.h.
#define CLOUD_FIELDS(FIELD)                                                           \
  FIELD(mat4, eras)          /* Two columns: run east and north, age, weight. */      \
  FIELD(mat4, billowOrigins) /* Two columns: the eye in the texture of billows. */    \
  FIELD(mat4, billowFromTable)                                                        \
  FIELD(uvec4, seeds)   /* Of the two eras and of the systems; then how many eras. */ \
  FIELD(vec2, turn)     /* Cosine and sine of the systems' way round the globe. */    \
  FIELD(float, systems) /* Their share of the field's deviation. */                   \
  FIELD(float, threshold)                                                             \
  FIELD(float, cover)                                                                 \
  FIELD(float, base)                                                                  \
  FIELD(float, thickness)                                                             \
  FIELD(float, size)                                                                  \
  FIELD(float, depth)   /* The optical depth of the whole thickness. */               \
  FIELD(float, dimming) /* Of diffuse light, for each unit of optical depth. */       \
  FIELD(float, softness)                                                              \
  FIELD(float, silver)                                                                \
  FIELD(float, passed)  /* The share of daylight that a typical cloud passes on. */   \
  FIELD(float, gloom)   /* How far the air round the eye is in their shade. */        \
  FIELD(float, closed)  /* 1 under a sky with no gaps. */                             \
  FIELD(float, pixel)   /* In radians. */                                             \
  FIELD(float, reach)   /* Of the volume. 0 if there is only the shell. */            \
  FIELD(float, shrink)  /* Pixels along a texel of the volume: 1 or 2. */             \
  FIELD(float, mapCore) /* The radius within which the map's texels are even. */
SHADER_UNIFORMS_AT(18, CloudParams, clouds, CLOUD_FIELDS)

#ifdef __cplusplus
namespace tellurion::glsl {
#endif
const int kCloudMapSide = 1536;
#ifdef __cplusplus
}
#endif

#endif
