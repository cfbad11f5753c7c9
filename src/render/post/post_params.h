#ifndef TELLURION_RENDER_POST_PARAMS_H
#define TELLURION_RENDER_POST_PARAMS_H

#include "gpu/shader_params.h"

#define POST_FIELDS(FIELD) FIELD(vec3, background) FIELD(float, gain)
SHADER_PUSH_CONSTANTS(PostParams, post, POST_FIELDS)

#endif
