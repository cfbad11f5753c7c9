#ifndef TELLURION_RENDER_LAMPS_GLARE_PARAMS_H
#define TELLURION_RENDER_LAMPS_GLARE_PARAMS_H

#include "gpu/shader_params.h"

#define GLARE_FIELDS(FIELD)                                                     \
  FIELD(mat4, clipFromEye) /* From the true eye, even in a mirror. */           \
  FIELD(vec3, viewer)      /* The eye that sees it, from the true one. */       \
  FIELD(float, pixel)      /* Its width, one metre ahead. */                    \
  FIELD(vec2, clipPerPixel)                                                     \
  FIELD(float, leastPixels) /* The standard deviation of the smallest image. */ \
  FIELD(float, phase)       /* Of the twinkling, from 0 to 1. */
SHADER_PUSH_CONSTANTS(GlareParams, glare, GLARE_FIELDS)

#endif
