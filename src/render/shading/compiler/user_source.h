#pragma once

#include <map>
#include <span>

#include "render/shading/shader_program.h"

namespace tellurion {

// A user's GLSL, cut into tokens so that it can be fitted in after the product's. Whatever it
// declares globally gets a prefix, so that no name clashes. Every line keeps its number.
class UserSource {
 public:
  static constexpr std::string_view kPrefix = "usr0";
  static constexpr std::string_view kFault = "user:";  // The compiler's messages about it start so.

  // Refuses what would reach round the interface: includes, bindings, built-in variables.
  [[nodiscard]] static Result<UserSource> read(const ShaderText& text);

  static std::string withoutPrefix(std::string text);

  // With its uniforms as they are, which only OpenGL's dialect allows.
  std::string forProbe() const;
  // With them read from user_numbers.glsl, and its pictures bound in that set.
  std::string forDevice(std::span<const ShaderParameter> parameters, int set) const;

  // Whether it names a Material's emission, or makes a whole one.
  bool mayEmit() const;
  bool declares(const std::string& name) const { return globals_.contains(name); }
  // Where a name is declared globally, or else first stands, or else 1.
  int lineOf(const std::string& name) const;

 private:
  struct Token {
    std::string space;  // What comes before it, without comments.
    std::string text;
    int line;
    bool inDirective;
    bool declares = false;  // A global name.
    bool member = false;    // It names one of a struct.
  };

  void cut(std::string_view glsl);
  void findDeclarations();
  std::string spelt(const Token& token) const;

  std::vector<Token> tokens_;
  std::map<std::string, int> globals_;  // With their lines.
};

}  // namespace tellurion
