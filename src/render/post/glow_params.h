#ifndef TELLURION_RENDER_GLOW_PARAMS_H
#define TELLURION_RENDER_GLOW_PARAMS_H

#include "gpu/shader_params.h"

#define GLOW_FIELDS(FIELD)                                \
  FIELD(vec2, texel) /* Of `source`, as a share of it. */ \
  FIELD(float, share)                                     \
  FIELD(float, widerShare)
SHADER_PUSH_CONSTANTS(GlowParams, glow, GLOW_FIELDS)

#endif
