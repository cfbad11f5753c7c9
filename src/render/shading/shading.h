// The user's own materials and full-screen passes, as docs/shading.md describes them.
#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "assets/model.h"
#include "render/shading/shader_program.h"

namespace tellurion {

// Numbers for a float, an int, a vector or a matrix (by columns); a bool; or a picture, which shows
// as white while it is null.
using ParameterValue =
    std::variant<double, std::vector<double>, bool, std::shared_ptr<const assets::Texture>>;

// A compiled shader and the values of its parameters. Copies share the compiled code, so they are
// cheap. Compiling needs no device.
class UserShader {
 public:
  using Alpha = assets::Material::Alpha;

  // Without `alpha`, each piece of a model stays as opaque, masked or blended as its file has it.
  [[nodiscard]] static Result<UserShader> material(std::string name, const ShaderText& text,
                                                   std::optional<Alpha> alpha = {});
  [[nodiscard]] static Result<UserShader> pass(std::string name, const ShaderText& text);

  const std::string& name() const { return name_; }
  ShaderKind kind() const { return program_->kind; }
  std::optional<Alpha> alpha() const { return alpha_; }
  const std::vector<ShaderParameter>& parameters() const { return program_->parameters; }

  // An unknown name or a wrong type is an error that lists the parameters.
  [[nodiscard]] Result<const ShaderParameter*> parameter(std::string_view name) const;
  [[nodiscard]] Result<> set(std::string_view name, const ParameterValue& value);
  [[nodiscard]] Result<ParameterValue> get(std::string_view name) const;

  // For the renderer.
  const std::shared_ptr<const ShaderProgram>& program() const { return program_; }
  const std::vector<float>& numbers() const { return numbers_; }
  const std::vector<std::shared_ptr<const assets::Texture>>& pictures() const { return pictures_; }

  // A pass that is off is skipped, and a material gives way to the file's own. It stays compiled.
  bool enabled = true;

 private:
  static Result<UserShader> compile(ShaderKind kind, std::string name, const ShaderText& text);
  std::string listOfParameters() const;

  std::string name_;
  std::shared_ptr<const ShaderProgram> program_;
  std::optional<Alpha> alpha_;
  std::vector<float> numbers_;
  std::vector<std::shared_ptr<const assets::Texture>> pictures_;
};

// A Picture holds one that does not change. To change a parameter, give it a changed copy.
struct Shading {
  // It takes the place of any with its name, or else goes last.
  void add(UserShader shader);

  // An unknown name is an error that lists those there are.
  [[nodiscard]] Result<UserShader*> find(std::string_view name);
  [[nodiscard]] Result<> remove(std::string_view name);
  [[nodiscard]] Result<> set(std::string_view name, std::string_view parameter,
                             const ParameterValue& value);

  // Where a material is in `shaders`.
  std::optional<std::uint32_t> materialNamed(std::string_view name) const;

  std::vector<UserShader> shaders;  // Passes run in this order.
};

}  // namespace tellurion
