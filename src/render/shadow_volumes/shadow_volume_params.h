#ifndef TELLURION_RENDER_SHADOW_VOLUME_PARAMS_H
#define TELLURION_RENDER_SHADOW_VOLUME_PARAMS_H

#include "gpu/shader_params.h"

#define SHADOW_VOLUME_FIELDS(FIELD)                                           \
  FIELD(vec4, light) /* As in VolumeList::Draw. */                            \
  FIELD(vec3, origin)                                                         \
  FIELD(float, farWeight) /* One over its stretch, or 0 to reach infinity. */ \
  FIELD(float, farDepth)  /* The scene's depth at the far plane, if any. */   \
  FIELD(float, mark)      /* The light's bit of the mask, over 255. */
SHADER_PUSH_CONSTANTS(ShadowVolumeParams, volume, SHADOW_VOLUME_FIELDS)

#endif
