#ifndef TELLURION_RENDER_WEATHER_DROPS_PARAMS_H
#define TELLURION_RENDER_WEATHER_DROPS_PARAMS_H

#include "gpu/shader_params.h"

// A cube of air, with the drops or flakes in it. Lengths are metres.
#define DROPS_FIELDS(FIELD)                                              \
  FIELD(mat4, eyeFromCube) /* From the unit cube. */                     \
  FIELD(vec3, blur)        /* How far one moves in an exposure. */       \
  FIELD(float, radius)                                                   \
  FIELD(float, reach) /* They fade out towards this distance. */         \
  FIELD(float, count) /* The last is faint if this is not whole. */      \
  FIELD(float, opacity)                                                  \
  FIELD(float, flakiness) /* 0 for rain and 1 for snow. */               \
  FIELD(float, flutter)   /* The phase of the flakes' sway, in turns. */ \
  FIELD(int, seed)
SHADER_PUSH_CONSTANTS(DropsParams, drops, DROPS_FIELDS)

#endif
