#ifndef TELLURION_RENDER_SHADOW_PARAMS_H
#define TELLURION_RENDER_SHADOW_PARAMS_H

#include "gpu/shader_params.h"

#ifdef __cplusplus
namespace tellurion {
#endif
// Of a cascade's reach: where it begins to fade into the next, and the range of its depths.
const float kCascadeFadeFrom = 0.8125F;
const float kCascadeDepth = 4.0F;
// Rows of the table, for the ground's cascades and then for the objects'.
const int kCascadeRows = 16;
#ifdef __cplusplus
}  // namespace tellurion

#include <array>

// By hand, as SHADER_UNIFORMS has no arrays. shadows.glsl says what the fields hold.
namespace tellurion::glsl {
struct ShadowParams {
  mat4 lightFromEcef;
  vec4 numbers;
  std::array<vec4, std::size_t{2} * kCascadeRows> placings, windows;
  float seaHeight;

  static gpu::BlockLayout layout() {
    using Self = ShadowParams;
    return {"ShadowParams",
            {SHADER_DESCRIBE_FIELD(mat4, lightFromEcef) SHADER_DESCRIBE_FIELD(vec4, numbers)
                 SHADER_DESCRIBE_FIELD(vec4, placings) SHADER_DESCRIBE_FIELD(vec4, windows)
                     SHADER_DESCRIBE_FIELD(float, seaHeight)}};
  }
};
}  // namespace tellurion::glsl
#endif

#endif
