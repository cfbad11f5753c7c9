#ifndef TELLURION_RENDER_LAMPS_HALO_PARAMS_H
#define TELLURION_RENDER_LAMPS_HALO_PARAMS_H

#include "gpu/shader_params.h"

#define HALO_FIELDS(FIELD)                                      \
  FIELD(int, reduction) /* Pixels along the side of a texel. */ \
  FIELD(float, haze)    /* What clear air scatters, per metre. */
SHADER_PUSH_CONSTANTS(HaloParams, halo, HALO_FIELDS)

#endif
