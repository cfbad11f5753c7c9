// What the compiler's plug-in makes of a user's GLSL.
#pragma once

#include <cstdint>
#include <vector>

#include "base/result.h"

namespace tellurion {

enum class ShaderKind : std::uint8_t { kMaterial, kPass };

struct ShaderText {
  std::string file;  // What errors call it.
  std::string glsl;
};

// One `uniform` of the user's.
struct ShaderParameter {
  enum class Kind : std::uint8_t { kFloat, kInt, kUint, kBool, kPicture };

  std::string name;
  std::string type;  // As GLSL spells it.
  Kind kind;
  std::uint32_t first;  // Among the shader's numbers, or else its pictures.
  std::uint32_t count;  // Of numbers.
};

struct ShaderProgram {
  // The frame's own numbers come before the user's, as user_numbers.glsl reads them.
  static constexpr std::uint32_t kFrameNumbers = 4;
  static constexpr std::uint32_t kMostNumbers = 1024, kMostPictures = 8;

  ShaderKind kind;
  std::vector<ShaderParameter> parameters;  // In the order of the source.
  std::vector<float> defaults;
  std::uint32_t pictures = 0;
  bool emits = false;  // A material may change what is emitted.

  // SPIR-V. A material has a fragment shader for each of ModelPass's manners, and a pass has one.
  std::vector<std::uint32_t> vertex;
  std::vector<std::vector<std::uint32_t>> fragments;

  static std::string resourceOfPicture(std::uint32_t index) {
    return fmt::format("userPicture{}", index);
  }
};

using ShaderCompiler = Result<ShaderProgram> (*)(ShaderKind, const ShaderText&);

}  // namespace tellurion
