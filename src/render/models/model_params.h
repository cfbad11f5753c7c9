#ifndef TELLURION_RENDER_MODEL_PARAMS_H
#define TELLURION_RENDER_MODEL_PARAMS_H

#include "gpu/shader_params.h"

// An assets::Material, and where the piece's matrix is in a pose.
#define PIECE_FIELDS(FIELD) \
  FIELD(vec4, colour)       \
  FIELD(vec3, emission)     \
  FIELD(float, cutoff)      \
  FIELD(float, metallic)    \
  FIELD(float, roughness)   \
  FIELD(float, normalScale) \
  FIELD(float, unlit)       \
  FIELD(int, matrix)
SHADER_PUSH_CONSTANTS(PieceParams, piece, PIECE_FIELDS)

#endif
