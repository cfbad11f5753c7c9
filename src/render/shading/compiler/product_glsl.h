// The product's own GLSL, with its includes resolved at build time. A user's code goes after it.
#pragma once

#include <span>
#include <string_view>

namespace tellurion {

struct ProductGlsl {
  std::string_view probe;
  std::string_view vertex;                      // Empty for a pass.
  std::span<const std::string_view> fragments;  // As in ShaderProgram.
  int set;                                      // USER_SET.
  std::string_view signature;
};

extern const ProductGlsl kMaterialGlsl, kPassGlsl;

}  // namespace tellurion
