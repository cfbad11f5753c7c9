// Declares a block of shader parameters once, for both C++ and GLSL:
//
//   #define HAZE_FIELDS(FIELD) FIELD(vec4, colour) FIELD(float, density)
//   SHADER_UNIFORMS(HazeParams, haze, HAZE_FIELDS)
//
// C++ gets the struct HazeParams, and GLSL the block `haze`. Making a pipeline checks the struct
// against the compiled shader, so a field that GLSL aligns differently is an error.
#ifndef TELLURION_GPU_SHADER_PARAMS_H
#define TELLURION_GPU_SHADER_PARAMS_H

#ifdef __cplusplus

#include <glm/mat4x4.hpp>

#include <cstddef>

#include "gpu/reflection.h"

namespace tellurion::glsl {
using glm::ivec2, glm::ivec4, glm::mat4, glm::uvec4, glm::vec2, glm::vec3, glm::vec4;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define SHADER_DECLARE_FIELD(type, name) type name;
#define SHADER_DESCRIBE_FIELD(type, name) {#name, #type, offsetof(Self, name)},
#define SHADER_BLOCK(Type, name, FIELDS)               \
  namespace tellurion::glsl {                          \
  struct Type {                                        \
    FIELDS(SHADER_DECLARE_FIELD)                       \
    static gpu::BlockLayout layout() {                 \
      using Self = Type;                               \
      return {#Type, {FIELDS(SHADER_DESCRIBE_FIELD)}}; \
    }                                                  \
  };                                                   \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define SHADER_UNIFORMS SHADER_BLOCK
#define SHADER_PUSH_CONSTANTS SHADER_BLOCK
#define SHADER_UNIFORMS_AT(at, Type, name, FIELDS) SHADER_BLOCK(Type, name, FIELDS)

#else

#define SHADER_DECLARE_FIELD(type, name) type name;
#define SHADER_UNIFORMS_AT(at, Type, name, FIELDS) \
  layout(set = 0, binding = at, std140) uniform Type{FIELDS(SHADER_DECLARE_FIELD)} name;
#define SHADER_UNIFORMS(Type, name, FIELDS) SHADER_UNIFORMS_AT(0, Type, name, FIELDS)
#define SHADER_PUSH_CONSTANTS(Type, name, FIELDS) \
  layout(push_constant) uniform Type{FIELDS(SHADER_DECLARE_FIELD)} name;

#endif
#endif
