#pragma once

#include <variant>

#include "gpu/command_list.h"
#include "gpu/reflection.h"

namespace tellurion::gpu {

enum class Depth {
  kIgnore,
  kNearest,    // Tests and writes. Back faces are culled.
  kOnSurface,  // Draws over what kNearest drew from the same vertices, and writes no depth.
  kTest,       // Draws what nothing hides, and writes no depth.
};

enum class Blend { kNone, kStraight, kPremultiplied };

struct PipelineSpec {
  struct Attribute {
    std::string name;
    vk::Format format;
    std::uint32_t offset;
  };
  std::span<const std::uint32_t> vertex, fragment;
  std::vector<BlockLayout> blocks;  // Every block of uniforms or push constants.
  std::vector<Attribute> attributes;
  std::uint32_t vertexBytes = 0;
  std::vector<std::string> options;  // Boolean specialisation constants.
  Depth depth = Depth::kIgnore;
  Blend blend = Blend::kNone;
};

struct Resource {
  std::string name;
  std::variant<vk::DescriptorBufferInfo, vk::DescriptorImageInfo> source;
};

// A pair of shaders, compiled for each combination of targets and options that it meets. Bindings,
// locations and constant ids stand only in the shaders, and are found by name.
class Pipeline {
 public:
  // Throws std::logic_error if the specification does not match the shaders.
  Pipeline(const Device& device, PipelineSpec spec);

  // `options` are in the order of PipelineSpec::options.
  void bind(CommandList& commands, const std::vector<vk::Bool32>& options = {});

  bool has(const std::string& resource) const { return interface_.resources().contains(resource); }

  struct Set {
    std::uint32_t index;
    vk::DescriptorSet handle;
  };
  // All the resources of one set. The result is valid in this command list.
  Set describe(CommandList& commands, const std::vector<Resource>& resources) const;
  void use(CommandList& commands, const Set& set) const;

  template <class Params>
  void push(CommandList& commands, const Params& params) const {
    commands->pushConstants(*layout_, kStages, 0, sizeof(Params), &params);
  }

 private:
  static constexpr vk::ShaderStageFlags kStages =
      vk::ShaderStageFlagBits::eVertex | vk::ShaderStageFlagBits::eFragment;

  struct Variant {
    std::vector<vk::Format> colours;
    vk::Format depth;
    vk::SampleCountFlagBits samples;
    std::vector<vk::Bool32> options;
    auto operator<=>(const Variant&) const = default;
  };
  vk::UniquePipeline compile(const Variant& variant) const;

  const Device& device_;
  PipelineSpec spec_;
  ShaderInterface interface_;
  std::vector<vk::VertexInputAttributeDescription> attributes_;
  std::vector<vk::SpecializationMapEntry> optionEntries_;
  vk::UniqueShaderModule vertex_, fragment_;
  std::vector<vk::UniqueDescriptorSetLayout> setLayouts_;
  vk::UniquePipelineLayout layout_;
  std::map<Variant, vk::UniquePipeline> variants_;
};

}  // namespace tellurion::gpu
