#include "render/shading/shading.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <mutex>

#include "base/installation.h"
#include "base/joined.h"
#include "base/system.h"

namespace tellurion {
namespace {

using Kind = ShaderParameter::Kind;
using SharedTexture = std::shared_ptr<const assets::Texture>;

// Whole numbers travel as floats.
constexpr int kLargestWhole = 1 << 24;

bool fits(double number, Kind kind) {
  if (kind == Kind::kFloat) return std::abs(number) <= std::numeric_limits<float>::max();
  return number == std::trunc(number) && number <= kLargestWhole &&
         number >= (kind == Kind::kUint ? 0 : -kLargestWhole);
}

// None if the value is of another sort.
std::vector<double> numbersIn(const ParameterValue& value, Kind kind) {
  if (kind == Kind::kBool) {
    const bool* on = std::get_if<bool>(&value);
    return on ? std::vector{*on ? 1.0 : 0.0} : std::vector<double>();
  }
  if (const auto* number = std::get_if<double>(&value)) return {*number};
  if (const auto* numbers = std::get_if<std::vector<double>>(&value)) return *numbers;
  return {};
}

std::string whatFits(const ShaderParameter& parameter) {
  if (parameter.kind == Kind::kPicture) return "a picture";
  if (parameter.kind == Kind::kBool) return "true or false";
  const std::string sort = parameter.kind == Kind::kFloat ? "finite" : "whole";
  std::string text = parameter.count == 1 ? fmt::format("a {} number", sort)
                                          : fmt::format("{} {} numbers", parameter.count, sort);
  if (parameter.kind == Kind::kFloat) return text;
  return fmt::format("{} from {} to {}", text, parameter.kind == Kind::kUint ? 0 : -kLargestWhole,
                     kLargestWhole);
}

// A text that is still in use is not compiled again, as a scene's scripts start anew with each
// scrub.
Result<std::shared_ptr<const ShaderProgram>> programOf(ShaderKind kind, const ShaderText& text) {
  static const auto kCompiler = loadSymbol(pluginPath("glsl"), "tellurionCompileShader");
  if (!kCompiler) return failure(kCompiler);
  static std::mutex mutex;
  static std::map<std::pair<ShaderKind, std::string>, std::weak_ptr<const ShaderProgram>> known;
  const std::lock_guard lock(mutex);
  std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<const ShaderProgram>& kept = known[{kind, text.glsl}];
  if (auto program = kept.lock()) return program;
  return (*static_cast<ShaderCompiler*>(*kCompiler))(kind, text).map([&](ShaderProgram made) {
    auto program = std::make_shared<const ShaderProgram>(std::move(made));
    kept = program;
    return program;
  });
}

}  // namespace

Result<UserShader> UserShader::compile(ShaderKind kind, std::string name, const ShaderText& text) {
  if (name.empty()) return fail(ErrorKind::kUsage, "{}: a shader needs a name.", text.file);
  auto program = programOf(kind, text);
  if (!program) return failure(program);
  UserShader shader;
  shader.name_ = std::move(name);
  shader.numbers_ = (*program)->defaults;
  shader.pictures_.resize((*program)->pictures);
  shader.program_ = std::move(*program);
  return shader;
}

Result<UserShader> UserShader::material(std::string name, const ShaderText& text,
                                        std::optional<Alpha> alpha) {
  auto shader = compile(ShaderKind::kMaterial, std::move(name), text);
  if (shader) shader->alpha_ = alpha;
  return shader;
}

Result<UserShader> UserShader::pass(std::string name, const ShaderText& text) {
  return compile(ShaderKind::kPass, std::move(name), text);
}

std::string UserShader::listOfParameters() const {
  std::vector<std::string> names;
  for (const ShaderParameter& one : parameters())
    names.push_back(fmt::format("{} ({})", one.name, one.type));
  return names.empty() ? "It has no parameters."
                       : fmt::format("Its parameters: {}.", joined(names, ", "));
}

Result<const ShaderParameter*> UserShader::parameter(std::string_view name) const {
  const auto found = std::ranges::find(parameters(), name, &ShaderParameter::name);
  if (found != parameters().end()) return &*found;
  return fail(ErrorKind::kUsage, R"(The shader "{}" has no parameter "{}". {})", name_, name,
              listOfParameters());
}

Result<> UserShader::set(std::string_view name, const ParameterValue& value) {
  const auto found = parameter(name);
  if (!found) return failure(found);
  const ShaderParameter& wanted = **found;
  if (wanted.kind == Kind::kPicture) {
    const auto* picture = std::get_if<SharedTexture>(&value);
    if (picture && (!*picture || !(*picture)->mips.empty())) {
      pictures_[wanted.first] = *picture;
      return {};
    }
  } else if (const std::vector<double> given = numbersIn(value, wanted.kind);
             given.size() == wanted.count &&
             std::ranges::all_of(given, [&](double number) { return fits(number, wanted.kind); })) {
    std::ranges::transform(given, numbers_.begin() + wanted.first,
                           [](double number) { return static_cast<float>(number); });
    return {};
  }
  return fail(ErrorKind::kUsage, R"("{}" of the shader "{}" takes {}. {})", name, name_,
              whatFits(wanted), listOfParameters());
}

Result<ParameterValue> UserShader::get(std::string_view name) const {
  return parameter(name).map([&](const ShaderParameter* wanted) -> ParameterValue {
    if (wanted->kind == Kind::kPicture) return pictures_[wanted->first];
    const auto first = numbers_.begin() + wanted->first;
    if (wanted->kind == Kind::kBool) return *first != 0;
    if (wanted->count == 1) return double{*first};
    return std::vector<double>(first, first + wanted->count);
  });
}

void Shading::add(UserShader shader) {
  if (const auto old = find(shader.name())) {
    **old = std::move(shader);
  } else {
    shaders.push_back(std::move(shader));
  }
}

Result<UserShader*> Shading::find(std::string_view name) {
  const auto found = std::ranges::find(shaders, name, &UserShader::name);
  if (found != shaders.end()) return &*found;
  std::vector<std::string> names;
  names.reserve(shaders.size());
  for (const UserShader& shader : shaders) names.push_back(shader.name());
  return fail(ErrorKind::kUsage, "There is no material or pass named \"{}\". There are: {}.", name,
              names.empty() ? "none" : joined(names, ", "));
}

Result<> Shading::remove(std::string_view name) {
  return find(name).map(
      [&](const UserShader* found) { shaders.erase(shaders.begin() + (found - shaders.data())); });
}

Result<> Shading::set(std::string_view name, std::string_view parameter,
                      const ParameterValue& value) {
  return find(name).and_then([&](UserShader* found) { return found->set(parameter, value); });
}

std::optional<std::uint32_t> Shading::materialNamed(std::string_view name) const {
  for (std::uint32_t index = 0; index < shaders.size(); ++index) {
    if (shaders[index].kind() == ShaderKind::kMaterial && shaders[index].name() == name)
      return index;
  }
  return std::nullopt;
}

}  // namespace tellurion
