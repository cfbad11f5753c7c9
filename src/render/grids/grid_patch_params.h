#ifndef TELLURION_RENDER_GRID_PATCH_PARAMS_H
#define TELLURION_RENDER_GRID_PATCH_PARAMS_H

#include "gpu/shader_params.h"

// One region of a grid on one tile. Grid coordinates count from the tile's middle, which leaves
// floats far finer than a pixel.
#define GRID_PATCH_FIELDS(FIELD)                                                               \
  /* To (s, t, 0, w), of which s / w and t / w run from -1 to 1 over the tile. It takes uv, */ \
  /* or on a cap, where the mapping creases, the vertex's position. */                         \
  FIELD(mat4, chart)                                                                           \
  /* The coordinates as bicubic polynomials on the chart. */                                   \
  FIELD(mat4, east)                                                                            \
  FIELD(mat4, north)                                                                           \
  /* For three spacings: lines to a unit, the phase, and their width in pixels. */             \
  FIELD(vec4, eastPerUnit)                                                                     \
  FIELD(vec4, eastPhase)                                                                       \
  FIELD(vec4, eastWidth)                                                                       \
  FIELD(vec4, northPerUnit)                                                                    \
  FIELD(vec4, northPhase)                                                                      \
  FIELD(vec4, northWidth)

#ifdef __cplusplus
namespace tellurion::glsl {
#endif
struct GridPatchParams {
  GRID_PATCH_FIELDS(SHADER_DECLARE_FIELD)
};
#ifdef __cplusplus
}
#endif

#endif
