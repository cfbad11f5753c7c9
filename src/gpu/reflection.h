#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace tellurion::gpu {

struct BlockLayout {
  struct Field {
    std::string name;
    std::string type;  // As GLSL spells it.
    std::size_t offset;
    bool operator==(const Field&) const = default;
  };
  std::string name;
  std::vector<Field> fields;
  bool operator==(const BlockLayout&) const = default;
};

// From these on, the bindings of set 0 and the constant ids are for what is Published.
inline constexpr std::uint32_t kFirstPublishedBinding = 8;
inline constexpr std::uint32_t kFirstPublishedOption = 32;

struct ResourceSlot {
  enum class Kind : std::uint8_t { kUniforms, kTexture, kStorage };
  std::uint32_t set, binding;
  Kind kind;

  bool isPublished() const { return set == 0 && binding >= kFirstPublishedBinding; }
};

// What a vertex and a fragment shader declare, by name. A name that they lack is a mistake in the
// program: the look-ups throw std::logic_error, listing the names that there are.
class ShaderInterface {
 public:
  ShaderInterface(std::span<const std::uint32_t> vertex, std::span<const std::uint32_t> fragment);

  const ResourceSlot& resource(const std::string& name) const;
  std::uint32_t inputLocation(const std::string& name) const;
  std::uint32_t optionId(const std::string& name) const;

  const std::map<std::string, ResourceSlot>& resources() const { return resources_; }
  const std::map<std::string, std::uint32_t>& options() const { return options_; }
  std::uint32_t pushConstantBytes() const { return pushConstantBytes_; }

  // Throws unless these are exactly the shaders' blocks, field for field, but for published ones.
  void checkBlocks(std::span<const BlockLayout> expected) const;
  void checkBlock(const BlockLayout& expected) const;

 private:
  void add(std::span<const std::uint32_t> spirv);

  std::map<std::string, ResourceSlot> resources_;
  std::map<std::string, std::uint32_t> inputs_, options_;
  std::map<std::string, BlockLayout> blocks_;
  std::uint32_t pushConstantBytes_ = 0;
};

}  // namespace tellurion::gpu
