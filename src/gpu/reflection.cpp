#include "gpu/reflection.h"

#include <fmt/core.h>
#include <spirv_cross/spirv_cross.hpp>

#include <stdexcept>

namespace tellurion::gpu {
namespace {

std::string glslName(const spirv_cross::SPIRType& type) {
  if (type.columns > 1) return fmt::format("mat{}", type.columns);
  const bool isFloat = type.basetype == spirv_cross::SPIRType::Float;
  const char* whole = type.basetype == spirv_cross::SPIRType::UInt ? "u" : "i";
  if (type.vecsize > 1) return fmt::format("{}vec{}", isFloat ? "" : whole, type.vecsize);
  return isFloat ? "float" : "int";
}

BlockLayout layoutOf(const spirv_cross::Compiler& shader, const spirv_cross::Resource& block) {
  const spirv_cross::SPIRType& type = shader.get_type(block.base_type_id);
  BlockLayout layout{shader.get_name(block.base_type_id), {}};
  for (std::uint32_t i = 0; i < type.member_types.size(); ++i) {
    layout.fields.push_back({shader.get_member_name(block.base_type_id, i),
                             glslName(shader.get_type(type.member_types[i])),
                             shader.type_struct_member_offset(type, i)});
  }
  return layout;
}

std::string describe(const BlockLayout& layout) {
  std::string text;
  for (const auto& field : layout.fields) {
    text += fmt::format(" {} {} at {};", field.type, field.name, field.offset);
  }
  return text;
}

template <class Value>
const Value& named(const std::map<std::string, Value>& values, const std::string& name,
                   const char* kind) {
  if (const auto found = values.find(name); found != values.end()) return found->second;
  std::string known;
  for (const auto& entry : values) known += " " + entry.first;
  throw std::logic_error(fmt::format("The shaders have no {} {}. They have:{}", kind, name, known));
}

}  // namespace

ShaderInterface::ShaderInterface(std::span<const std::uint32_t> vertex,
                                 std::span<const std::uint32_t> fragment) {
  add(vertex);
  add(fragment);
}

void ShaderInterface::add(std::span<const std::uint32_t> spirv) {
  const spirv_cross::Compiler shader(spirv.data(), spirv.size());
  const spirv_cross::ShaderResources declared = shader.get_shader_resources();
  const auto addResource = [&](const spirv_cross::Resource& resource, ResourceSlot::Kind kind) {
    resources_[shader.get_name(resource.id)] = {
        shader.get_decoration(resource.id, spv::DecorationDescriptorSet),
        shader.get_decoration(resource.id, spv::DecorationBinding), kind};
  };
  const auto addBlock = [&](const spirv_cross::Resource& block) {
    blocks_[shader.get_name(block.base_type_id)] = layoutOf(shader, block);
  };
  using enum ResourceSlot::Kind;
  for (const auto& texture : declared.sampled_images) addResource(texture, kTexture);
  for (const auto& buffer : declared.storage_buffers) addResource(buffer, kStorage);
  for (const auto& block : declared.uniform_buffers) {
    addResource(block, kUniforms);
    addBlock(block);
  }
  for (const auto& block : declared.push_constant_buffers) {
    addBlock(block);
    pushConstantBytes_ = static_cast<std::uint32_t>(
        shader.get_declared_struct_size(shader.get_type(block.base_type_id)));
  }
  for (const auto& option : shader.get_specialization_constants()) {
    options_[shader.get_name(option.id)] = option.constant_id;
  }
  if (shader.get_execution_model() != spv::ExecutionModelVertex) return;
  for (const auto& input : declared.stage_inputs) {
    inputs_[input.name] = shader.get_decoration(input.id, spv::DecorationLocation);
  }
}

const ResourceSlot& ShaderInterface::resource(const std::string& name) const {
  return named(resources_, name, "resource");
}

std::uint32_t ShaderInterface::inputLocation(const std::string& name) const {
  return named(inputs_, name, "vertex input");
}

std::uint32_t ShaderInterface::optionId(const std::string& name) const {
  return named(options_, name, "option");
}

void ShaderInterface::checkBlock(const BlockLayout& expected) const {
  const BlockLayout& compiled = named(blocks_, expected.name, "block");
  if (compiled != expected) {
    throw std::logic_error(fmt::format("{} differs. In C++:{} In the shader:{}", expected.name,
                                       describe(expected), describe(compiled)));
  }
}

void ShaderInterface::checkBlocks(std::span<const BlockLayout> expected) const {
  for (const BlockLayout& layout : expected) checkBlock(layout);
  std::size_t own = blocks_.size();
  for (const auto& [name, slot] : resources_) {
    if (slot.isPublished() && slot.kind == ResourceSlot::Kind::kUniforms) --own;
  }
  if (expected.size() != own) {
    throw std::logic_error(
        fmt::format("The shaders have {} blocks, but C++ describes {}.", own, expected.size()));
  }
}

}  // namespace tellurion::gpu
