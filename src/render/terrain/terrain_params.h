#ifndef TELLURION_RENDER_TERRAIN_PARAMS_H
#define TELLURION_RENDER_TERRAIN_PARAMS_H

#include "gpu/shader_params.h"

// The first three place the tile in a pool: xy + uv × z, in layer w. `heights` counts in samples.
#define TILE_FIELDS(FIELD)                                                \
  FIELD(vec4, imagery)                                                    \
  FIELD(vec4, relief)                                                     \
  FIELD(vec4, heights)                                                    \
  /* The mesh's centre, from the eye, as the sum of two floats. */        \
  FIELD(vec3, centre)                                                     \
  FIELD(float, skirtMetres)                                               \
  /* On a Mercator map it holds the tile's corner and side, in pixels. */ \
  FIELD(vec3, centreRemainder)                                            \
  FIELD(float, zoom)                                                      \
  /* A pass over the ground gives these their meaning. */                 \
  FIELD(vec4, own)                                                        \
  FIELD(vec4, ownToo)                                                     \
  FIELD(vec4, ownLast)
SHADER_PUSH_CONSTANTS(TileParams, tile, TILE_FIELDS)

#endif
