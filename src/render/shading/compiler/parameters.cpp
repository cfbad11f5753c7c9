#include "render/shading/compiler/parameters.h"

#include <spirv_cross/spirv_cross.hpp>

#include <algorithm>
#include <optional>

namespace tellurion {
namespace {

using Kind = ShaderParameter::Kind;
using Type = spirv_cross::SPIRType;

// SPIRV-Cross lists neither plain uniforms nor their initialisers in its public interface.
class Probe : public spirv_cross::Compiler {
 public:
  using Compiler::Compiler;

  std::vector<const spirv_cross::SPIRVariable*> boundVariables() const {
    std::vector<const spirv_cross::SPIRVariable*> found;
    ir.for_each_typed_id<spirv_cross::SPIRVariable>(
        [&](std::uint32_t, const spirv_cross::SPIRVariable& variable) {
          if (variable.storage != spv::StorageClassPrivate &&
              variable.storage != spv::StorageClassFunction) {
            found.push_back(&variable);
          }
        });
    return found;
  }
};

// But for its name and its place.
std::optional<ShaderParameter> parameterOf(const Probe& probe, const Type& type) {
  if (!type.array.empty()) return std::nullopt;
  if (type.basetype == Type::SampledImage) {
    const Type::ImageType& image = type.image;
    if (image.dim != spv::Dim2D || image.depth || image.arrayed || image.ms ||
        probe.get_type(image.type).basetype != Type::Float)
      return std::nullopt;
    return ShaderParameter{.type = "sampler2D", .kind = Kind::kPicture};
  }
  const std::uint32_t count = type.vecsize * type.columns;
  const auto named = [&](Kind kind, const char* scalar, const char* letter) {
    const std::string spelling = count == 1          ? scalar
                                 : type.columns == 1 ? fmt::format("{}vec{}", letter, count)
                                 : type.columns == type.vecsize
                                     ? fmt::format("mat{}", type.columns)
                                     : fmt::format("mat{}x{}", type.columns, type.vecsize);
    return ShaderParameter{.type = spelling, .kind = kind, .count = count};
  };
  if (type.basetype == Type::Float) return named(Kind::kFloat, "float", "");
  if (type.basetype == Type::Int) return named(Kind::kInt, "int", "i");
  if (type.basetype == Type::UInt) return named(Kind::kUint, "uint", "u");
  if (type.basetype == Type::Boolean && count == 1) return named(Kind::kBool, "bool", "");
  return std::nullopt;
}

float numberOf(const spirv_cross::SPIRConstant& constant, Kind kind, std::uint32_t index) {
  const std::uint32_t column = index / constant.vector_size(), row = index % constant.vector_size();
  if (kind == Kind::kFloat) return constant.scalar_f32(column, row);
  if (kind == Kind::kInt) return static_cast<float>(constant.scalar_i32(column, row));
  return static_cast<float>(constant.scalar(column, row));
}

bool isOnEveryDevice(spv::Capability capability) {
  return capability == spv::CapabilityShader || capability == spv::CapabilityImageQuery ||
         capability == spv::CapabilityDerivativeControl;
}

}  // namespace

Result<> readParameters(const std::vector<std::uint32_t>& words, const std::string& file,
                        const UserSource& source, ShaderProgram& program) {
  const Probe probe(words);
  for (const spirv_cross::SPIRVariable* variable : probe.boundVariables()) {
    const Type& type = probe.get_type(variable->basetype);
    const bool plain = variable->storage == spv::StorageClassUniformConstant;
    const bool block = !plain && type.basetype == Type::Struct;
    const std::string name =
        UserSource::withoutPrefix(probe.get_name(block ? type.self : variable->self));
    const auto refuse = [&](std::string_view cause) {
      return fail(ErrorKind::kInvalid, "{}:{}: \"{}\" {}.", file, source.lineOf(name), name, cause);
    };
    if (!plain || !source.declares(name)) {
      return refuse("cannot be bound. Declare each parameter as a plain uniform");
    }
    std::optional<ShaderParameter> parameter = parameterOf(probe, type);
    if (!parameter) {
      return refuse("must be a float, an int, a uint, a vector, a matrix, a bool or a sampler2D");
    }
    parameter->name = name;
    parameter->first = parameter->kind == Kind::kPicture
                           ? program.pictures++
                           : static_cast<std::uint32_t>(program.defaults.size());
    const std::uint32_t initialiser = variable->initializer;
    for (std::uint32_t i = 0; i < parameter->count; ++i) {
      program.defaults.push_back(
          initialiser == 0 ? 0 : numberOf(probe.get_constant(initialiser), parameter->kind, i));
    }
    if (program.pictures > ShaderProgram::kMostPictures ||
        program.defaults.size() > ShaderProgram::kMostNumbers) {
      return refuse(fmt::format("is one too many. A shader may have {} pictures and {} numbers",
                                ShaderProgram::kMostPictures, ShaderProgram::kMostNumbers));
    }
    program.parameters.push_back(std::move(*parameter));
  }
  std::ranges::sort(program.parameters, {}, [&](const ShaderParameter& parameter) {
    return std::pair(source.lineOf(parameter.name), parameter.name);
  });
  const auto& needs = probe.get_declared_capabilities();
  if (std::all_of(needs.begin(), needs.end(), isOnEveryDevice)) return {};
  return fail(ErrorKind::kInvalid,
              "{}: it uses what not every device has, such as doubles. Keep to floats, ints and "
              "plain look-ups in pictures.",
              file);
}

}  // namespace tellurion
