// A user's shader is compiled twice: first alone, as OpenGL's dialect, in which plain uniforms have
// defaults that reflection can read; then after each of the product's shaders that calls it.
#include <shaderc/shaderc.hpp>

#include <sstream>

#include "base/text.h"
#include "render/shading/compiler/parameters.h"
#include "render/shading/compiler/product_glsl.h"

namespace tellurion {
namespace {

using Words = std::vector<std::uint32_t>;

// The first few, which are the ones that mean something.
std::string faultsIn(const std::string& log, const std::string& file) {
  constexpr int kMost = 3;
  constexpr std::string_view kError = ": error: ";
  std::istringstream lines(UserSource::withoutPrefix(log));
  std::string faults;
  int count = 0;
  for (std::string line; count < kMost && std::getline(lines, line);) {
    const std::size_t error = line.find(kError);
    if (error == std::string::npos) continue;
    if (count > 0 && line.find("compilation terminated") != std::string::npos) continue;
    const std::size_t number = UserSource::kFault.size();
    const std::string place = line.starts_with(UserSource::kFault) && error > number
                                  ? line.substr(number - 1, error - number + 1)
                                  : "";
    std::string_view cause = trimmed(std::string_view(line).substr(error + kError.size()));
    if (cause.starts_with("'' :")) cause = trimmed(cause.substr(4));
    faults += fmt::format("{}{}{}: {}", count++ == 0 ? "" : "\n", file, place, cause);
  }
  return faults.empty() ? fmt::format("{}: {}", file, trimmed(log)) : faults;
}

class Translator {
 public:
  Translator(const ShaderText& text, const ProductGlsl& product, const UserSource& source)
      : file_(text.file), product_(product), source_(source) {}

  Result<ShaderProgram> translate(ShaderKind kind) const {
    shaderc::CompileOptions options;
    options.SetTargetEnvironment(shaderc_target_env_opengl, shaderc_env_version_opengl_4_5);
    options.SetAutoMapLocations(true);
    options.SetAutoBindUniforms(true);
    const auto probe =
        compile(std::string(product_.probe) + source_.forProbe(), shaderc_fragment_shader, options);
    if (!probe) return failure(probe);
    ShaderProgram program{.kind = kind, .emits = source_.mayEmit()};
    if (const auto read = readParameters(*probe, file_, source_, program); !read)
      return failure(read);

    shaderc::CompileOptions vulkan;
    vulkan.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    const std::string own = source_.forDevice(program.parameters, product_.set);
    for (const std::string_view fragment : product_.fragments) {
      auto words = compile(std::string(fragment) + own, shaderc_fragment_shader, vulkan);
      if (!words) return failure(words);
      program.fragments.push_back(std::move(*words));
    }
    if (product_.vertex.empty()) return program;
    auto vertex = compile(std::string(product_.vertex), shaderc_vertex_shader, vulkan);
    if (!vertex) return failure(vertex);
    program.vertex = std::move(*vertex);
    return program;
  }

 private:
  Result<Words> compile(const std::string& glsl, shaderc_shader_kind stage,
                        const shaderc::CompileOptions& options) const {
    const auto result = compiler_.CompileGlslToSpv(glsl + "\n", stage, "shader", options);
    if (result.GetCompilationStatus() == shaderc_compilation_status_success) {
      return Words(result.cbegin(), result.cend());
    }
    const std::string log = result.GetErrorMessage();
    if (log.find("No function definition") != std::string::npos &&
        log.find("usr0shade(") != std::string::npos) {
      return fail(ErrorKind::kInvalid, "{}:{}: it must define {}.", file_, source_.lineOf("shade"),
                  product_.signature);
    }
    return fail(ErrorKind::kInvalid, "{}", faultsIn(log, file_));
  }

  std::string file_;
  const ProductGlsl& product_;
  const UserSource& source_;
  shaderc::Compiler compiler_;
};

Result<ShaderProgram> compileShader(ShaderKind kind, const ShaderText& text) {
  const auto source = UserSource::read(text);
  if (!source) return failure(source);
  try {
    return Translator(text, kind == ShaderKind::kPass ? kPassGlsl : kMaterialGlsl, *source)
        .translate(kind);
  } catch (const std::exception& fault) {
    return fail(ErrorKind::kInvalid, "{}: it could not be compiled: {}", text.file, fault.what());
  }
}

}  // namespace

extern "C" {
[[gnu::visibility("default")]] ShaderCompiler tellurionCompileShader = compileShader;
}

}  // namespace tellurion
