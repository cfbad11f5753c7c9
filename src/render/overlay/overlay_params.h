#ifndef TELLURION_RENDER_OVERLAY_PARAMS_H
#define TELLURION_RENDER_OVERLAY_PARAMS_H

#include "gpu/shader_params.h"

// As fractions of the picture.
#define OVERLAY_FIELDS(FIELD) FIELD(vec2, topLeft) FIELD(vec2, size)
SHADER_PUSH_CONSTANTS(OverlayParams, overlay, OVERLAY_FIELDS)

#endif
