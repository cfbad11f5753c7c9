#ifndef TELLURION_RENDER_OCCLUSION_PARAMS_H
#define TELLURION_RENDER_OCCLUSION_PARAMS_H

#include "gpu/shader_params.h"

// The first and the last of the view's pixels that lie in the whole picture.
#define OCCLUSION_FIELDS(FIELD) FIELD(ivec4, bounds)
SHADER_PUSH_CONSTANTS(OcclusionParams, horizons, OCCLUSION_FIELDS)

#endif
