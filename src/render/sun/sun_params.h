#ifndef TELLURION_RENDER_SUN_PARAMS_H
#define TELLURION_RENDER_SUN_PARAMS_H

#include "gpu/shader_params.h"

// A frame's Daylight. Lights are illuminances above the air, already multiplied by the exposure, as
// is all light in a frame. Directions are in ECEF.
#define SUN_FIELDS(FIELD)                                               \
  FIELD(mat4, sphereFromTable)                                          \
  FIELD(vec3, toSun)                                                    \
  FIELD(float, sunLight)                                                \
  FIELD(vec3, toMoon)                                                   \
  FIELD(float, moonLight)                                               \
  FIELD(vec3, key)                                                      \
  FIELD(float, keyLight)                                                \
  FIELD(vec3, nightGlow)  /* On the ground. */                          \
  FIELD(float, exposure)  /* Turns cd/m² or lux into the frame's. */   \
  FIELD(vec2, limb)       /* As limbAngles gives them. */               \
  FIELD(float, eyeHeight) /* Above sea level. */                        \
  FIELD(float, nearPlane) /* Divided by a depth, the distance ahead. */ \
  FIELD(vec4, occluder)   /* From the eye, and its radius. */           \
  FIELD(vec3, umbra)      /* What its air bends into its shadow. */     \
  FIELD(float, sunRadius)                                               \
  FIELD(float, sunNearness)                                             \
  FIELD(float, ringsLength) /* Of their profile. */                     \
  FIELD(float, skyLight)    /* sunLight, but 0 where the body is drawn as the others are. */
SHADER_UNIFORMS_AT(8, SunParams, sun, SUN_FIELDS)

#endif
