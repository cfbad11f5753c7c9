#ifndef TELLURION_RENDER_TONE_MAP_PARAMS_H
#define TELLURION_RENDER_TONE_MAP_PARAMS_H

#include "gpu/shader_params.h"

#define TONE_MAP_FIELDS(FIELD) FIELD(vec3, background)
SHADER_PUSH_CONSTANTS(ToneMapParams, params, TONE_MAP_FIELDS)

#endif
