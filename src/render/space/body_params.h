#ifndef TELLURION_RENDER_SPACE_BODY_PARAMS_H
#define TELLURION_RENDER_SPACE_BODY_PARAMS_H

#include "gpu/shader_params.h"

// One body. Lengths are in its equatorial radii, and vectors in its own frame, but for `centre`.
#define BODY_FIELDS(FIELD)                                                                        \
  FIELD(mat4, bodyFromView)                                                                       \
  FIELD(mat4, occluders) /* Each column is a centre and a radius. */                              \
  FIELD(vec4, box)       /* The corners of its quad, in clip space. */                            \
  FIELD(vec3, centre)    /* A unit vector in the view's frame, which is precise near the axis. */ \
  FIELD(float, radii)    /* From the eye. */                                                      \
  FIELD(vec3, toStar)                                                                             \
  FIELD(float, starRadius) /* An angle. */                                                        \
  FIELD(vec3, tint)        /* Multiplies the map. */                                              \
  FIELD(float, gain)       /* The light of white ground under a high Sun. */                      \
  FIELD(vec3, toShine)                                                                            \
  FIELD(float, stretch) /* Of z, which makes it a sphere. */                                      \
  FIELD(vec3, shine)    /* From its brightest neighbour, as a share of its star's light. */       \
  FIELD(float, fill)    /* The same, from all round. */                                           \
  FIELD(vec3, umbra)    /* And this, in the first occluder's shadow. */                           \
  FIELD(float, starNearness)                                                                      \
  FIELD(vec3, gas) /* What the air scatters, over a unit of length at the ground. */              \
  FIELD(float, gasScale)                                                                          \
  FIELD(vec3, gasExtinction)                                                                      \
  FIELD(float, top)                                                                               \
  FIELD(vec3, haze)                                                                               \
  FIELD(float, hazeScale)                                                                         \
  FIELD(float, hazeExtinction) /* As a multiple of what it scatters. */                           \
  FIELD(float, hazeAsymmetry)                                                                     \
  FIELD(float, regolith)    /* 1 for bare ground, and 0 for what obeys Lambert's law. */          \
  FIELD(float, ringsLength) /* Of their profile. */                                               \
  FIELD(float, depth)       /* Of what is one unit ahead. */                                      \
  FIELD(float, forward)     /* Multiplies the globe's depth. */                                   \
  FIELD(float, opacity)                                                                           \
  FIELD(float, globeOpacity)                                                                      \
  FIELD(float, veiled) /* 1 if the camera's own air is in front of it. */                         \
  FIELD(float, spared) /* The share of that air's dimming that it is spared. */                   \
  FIELD(float, glare)  /* At the limb. */                                                         \
  FIELD(float, glareRadii)                                                                        \
  FIELD(float, cityLights)                                                                        \
  FIELD(float, peak)   /* The most that a star's disc may have. */                                \
  FIELD(float, corona) /* At its limb. */
SHADER_UNIFORMS_AT(1, BodyParams, body, BODY_FIELDS)

#endif
