#ifndef TELLURION_RENDER_NIGHT_PARAMS_H
#define TELLURION_RENDER_NIGHT_PARAMS_H

#include "gpu/shader_params.h"

// The shaders that use them declare the blocks.
#define HEAVENS_FIELDS(FIELD)                                              \
  FIELD(mat4, viewFromStars)                                               \
  FIELD(float, starlight)  /* Of magnitude 0, summed over its pixels. */   \
  FIELD(float, starPixels) /* The standard deviation of a star's image. */ \
  FIELD(float, milkyWay)

#define CITY_FIELDS(FIELD)                                                                         \
  FIELD(vec3, eye)        /* In ECEF, less whole multiples of kTownsMetres. */                     \
  FIELD(float, seaLevel)  /* Under the eye, above the ellipsoid. */                                \
  FIELD(vec4, townWindow) /* Its corner and side on the Mercator map, then its reach in metres. */ \
  FIELD(float, brightness)                                                                         \
  FIELD(float, pixelAngle)

#ifdef __cplusplus
SHADER_UNIFORMS(HeavensParams, heavens, HEAVENS_FIELDS)
SHADER_UNIFORMS(CityParams, city, CITY_FIELDS)
namespace tellurion::glsl {
#endif

// The sides of the squares that the patterns of streets and of towns cover, and their texels.
const float kStreetsMetres = 8192.0F;
const float kTownsMetres = 262144.0F;
const int kFabricSide = 1024;

// A star's light goes as this to the power of its magnitude. The true ratio is 0.4, but no display
// has the range for it.
const float kLightPerMagnitude = 0.44F;

#ifdef __cplusplus
}
#endif
#endif
