#ifndef TELLURION_RENDER_SOLIDS_VOLUME_PARAMS_H
#define TELLURION_RENDER_SOLIDS_VOLUME_PARAMS_H

#include "gpu/shader_params.h"

#define GLOW_PIXELS 9.0  // Beside the line where it meets the ground.

// In the volume's own frame: metres from its centre, with y along its bearing and z up.
#define VOLUME_FIELDS(FIELD)                                                         \
  FIELD(vec3, viewRight)                                                             \
  FIELD(float, bodyRadius) /* Of the sphere that stands for the body, at z = 0. */   \
  FIELD(vec3, viewUp)                                                                \
  FIELD(float, floorHeight)                                                          \
  FIELD(vec3, viewForward)                                                           \
  FIELD(float, ceilingHeight)                                                        \
  FIELD(vec3, eye)                                                                   \
  FIELD(float, skip) /* How far a ray may go before it can meet the volume. */       \
  FIELD(uvec4, paint)                                                                \
  /* A dome's range, or the sine and cosine of a cylinder's at the body's centre. */ \
  FIELD(vec2, outer)                                                                 \
  FIELD(vec2, inner)                                                                 \
  FIELD(vec2, halfSweep) /* Its sine and cosine. */
SHADER_PUSH_CONSTANTS(VolumeParams, volume, VOLUME_FIELDS)

#endif
