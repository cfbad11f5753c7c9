// What every pass over the scene knows. Directions are in ECEF, and positions relative to the eye.
#ifndef TELLURION_RENDER_FRAME_PARAMS_H
#define TELLURION_RENDER_FRAME_PARAMS_H

#include "gpu/shader_params.h"

#define FRAME_FIELDS(FIELD)                                                            \
  FIELD(mat4, viewFromEcef)                                                            \
  FIELD(mat4, clipFromView)                                                            \
  FIELD(vec4, window) /* The picture's centre, then its half size. */                  \
  FIELD(vec3, light)                                                                   \
  FIELD(float, lightHeight) /* The sine of its elevation below the eye. */             \
  FIELD(vec3, eyeUp)                                                                   \
  FIELD(float, eyeHeight)                                                              \
  /* Stretching z by `roundness` makes the body a sphere of this radius. */            \
  FIELD(vec3, eyeOnSphere)                                                             \
  FIELD(float, radius)                                                                 \
  FIELD(float, roundness)                                                              \
  FIELD(float, exaggeration)                                                           \
  FIELD(float, air)      /* 1, or 0 for a map, which has no haze or night. */          \
  FIELD(float, mercator) /* 1 for View::mercator. */                                   \
  FIELD(vec2, pixels)                                                                  \
  FIELD(vec2, origin) /* Of the first pixel, in the whole picture. */                  \
  FIELD(float, pixelRatio)                                                             \
  /* The plain light's air: how much there is against the Earth's, and its colours. */ \
  FIELD(float, airAmount)                                                              \
  FIELD(float, airScaleHeight)                                                         \
  FIELD(float, skyShown)                                                               \
  FIELD(vec4, skyScattering)                                                           \
  FIELD(vec4, thinHaze)                                                                \
  FIELD(vec4, thickHaze)
SHADER_UNIFORMS(FrameParams, frame, FRAME_FIELDS)

#endif
