#ifndef TELLURION_RENDER_POST_PARAMS_H
#define TELLURION_RENDER_POST_PARAMS_H

#include "gpu/shader_params.h"

#define POST_FIELDS(FIELD)                                                     \
  FIELD(vec3, background)                                                      \
  FIELD(float, gain)                                                           \
  FIELD(vec2, glowStart) /* The picture's corner, and a pixel, on the glow. */ \
  FIELD(vec2, glowStep)                                                        \
  FIELD(vec2, origin)                                                          \
  FIELD(float, glowShare)                                                      \
  FIELD(float, rodShare) /* How much of the faintest light the rods see. */
SHADER_PUSH_CONSTANTS(PostParams, post, POST_FIELDS)

#endif
