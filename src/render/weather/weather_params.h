#ifndef TELLURION_RENDER_WEATHER_PARAMS_H
#define TELLURION_RENDER_WEATHER_PARAMS_H

#include "gpu/shader_params.h"

// Heights are as drawn, above sea level, and extinctions are per metre.
#define WEATHER_FIELDS(FIELD)                                                      \
  FIELD(mat4, billowsFromEye) /* Into the cells of the noise on the fog's top. */  \
  FIELD(vec4, flash)          /* From the eye to where it leaves the cloud, and */ \
  FIELD(vec4, secondFlash)    /* its irradiance close by. */                       \
  FIELD(vec3, fogColour)                                                           \
  FIELD(float, fogExtinction)                                                      \
  FIELD(float, fogTop)                                                             \
  FIELD(float, fogFalloff)                                                         \
  FIELD(float, billowHeight)                                                       \
  FIELD(float, showerExtinction) /* Of rain and snow, under the clouds' base. */   \
  FIELD(float, cloudBase)                                                          \
  FIELD(float, cloudCover)                                                         \
  FIELD(float, seaLevel)                                                           \
  FIELD(float, wetness)                                                            \
  FIELD(float, snowCover)
SHADER_UNIFORMS_AT(22, WeatherParams, weather, WEATHER_FIELDS)

#ifdef __cplusplus
namespace tellurion::glsl {
#endif
const float kBillowMetres = 2000.0F;  // The side of the noise's largest cells.
const int kBillowPeriod = 256;        // In those cells.
#ifdef __cplusplus
}
#endif

#endif
