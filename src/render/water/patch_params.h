#ifndef TELLURION_RENDER_PATCH_PARAMS_H
#define TELLURION_RENDER_PATCH_PARAMS_H

#include "gpu/shader_params.h"

// A square of the sea's level lies at corner + u × across + v × down + u × v × twist from the eye.
#define PATCH_FIELDS(FIELD)                                                  \
  FIELD(vec4, depths) /* Both place it in a pool, as TileParams does. */     \
  FIELD(vec4, imagery)                                                       \
  FIELD(vec3, corner)                                                        \
  FIELD(float, cells)                                                        \
  FIELD(vec3, across)                                                        \
  FIELD(float, stride) /* It uses only every so many of its grid's lines. */ \
  FIELD(vec3, down)                                                          \
  FIELD(float, metres) /* Its side. */                                       \
  FIELD(vec3, twist)
SHADER_PUSH_CONSTANTS(PatchParams, square, PATCH_FIELDS)

#ifdef __cplusplus
namespace tellurion::glsl {
#endif
// A patch is split while it is nearer than so many times its side.
const float kSplitSides = 3.0F;
// A train has left the mesh at so many wavelengths from the eye, for each of a patch's cells.
const float kRaisedWavelengths = 1.3F;
#ifdef __cplusplus
}
#endif

#endif
