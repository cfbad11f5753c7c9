#ifndef TELLURION_RENDER_WATER_PARAMS_H
#define TELLURION_RENDER_WATER_PARAMS_H

#include "gpu/shader_params.h"

// A train's columns hold a scene::WaveTrain: uvFromMetres; uv and turn; then its wavelength, its
// height and its mean square slope.
// clang-format off
#define WATER_FIELDS(FIELD)                                                             \
  FIELD(mat4, train0)                                                                   \
  FIELD(mat4, train1)                                                                   \
  FIELD(mat4, train2)                                                                   \
  FIELD(mat4, train3)                                                                   \
  FIELD(mat4, train4)                                                                   \
  FIELD(mat4, train5)                                                                   \
  FIELD(mat4, train6)                                                                   \
  FIELD(mat4, train7)                                                                   \
  FIELD(mat4, train8)                                                                   \
  FIELD(mat4, train9)                                                                   \
  FIELD(mat4, train10)                                                                  \
  FIELD(mat4, gusts)                                                                    \
  FIELD(mat4, squalls)                                                                  \
  FIELD(mat4, froth)                                                                    \
  FIELD(mat4, mirrorFromEye) /* To uv in the mirrored view, times z. */                 \
  FIELD(vec3, east)                                                                     \
  FIELD(float, waveMetres)                                                              \
  FIELD(vec3, north)                                                                    \
  FIELD(float, ripples) /* The mean square slope of what is shorter than the trains. */ \
  FIELD(vec3, albedo) /* Of deep water. */                                              \
  FIELD(float, whitecaps) /* The share of the sea that they cover, */                   \
  FIELD(vec3, extinction) /* Per metre. */                                              \
  FIELD(float, breaking) /* and the steepness that it takes, in standard deviations. */ \
  FIELD(float, seaLevel) /* At true scale. */                                           \
  FIELD(float, reach) /* Within it, patches draw the sea. */                            \
  FIELD(float, eyeDepth) /* Negative in the air. */                                     \
  FIELD(float, eyeInLake)                                                               \
  FIELD(float, mirrorHeight) /* The eye's, over the mirror. */                          \
  FIELD(float, slopes) /* The mean square slope of all waves. */                        \
  FIELD(float, surf) /* The phase of the breakers, from 0 to 1. */                      \
  FIELD(float, pixel) /* Its width, a metre ahead. */
// clang-format on
SHADER_UNIFORMS_AT(29, WaterParams, water, WATER_FIELDS)

#ifndef __cplusplus
// Within this of the surface, only the drawn waves can tell which side of it the eye is on.
const float kWaterline = 0.15;
#endif

#endif
