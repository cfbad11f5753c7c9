#ifndef TELLURION_RENDER_MIRROR_PARAMS_H
#define TELLURION_RENDER_MIRROR_PARAMS_H

#include "gpu/shader_params.h"

#define MIRROR_FIELDS(FIELD)                                           \
  FIELD(mat4, rayFromClip) /* As rayThrough, for the mirrored view. */ \
  FIELD(vec3, eye)         /* The mirrored one, from the true one. */
SHADER_PUSH_CONSTANTS(MirrorParams, mirror, MIRROR_FIELDS)

#endif
