#pragma once

#include <functional>

#include "gpu/command_list.h"
#include "gpu/reflection.h"

namespace tellurion::gpu {

enum class Depth {
  kIgnore,
  kNearest,    // Tests and writes. Back faces are culled.
  kOnSurface,  // Draws over what kNearest drew from the same vertices, and writes no depth.
  kTest,       // Draws what nothing hides, and writes no depth.
  kBehind,     // Draws only what something hides, and writes no depth.
};

enum class Blend { kNone, kStraight, kPremultiplied, kAdditive };

// For a pass that needs more than Depth and Blend offer.
struct FixedState {
  vk::PipelineInputAssemblyStateCreateInfo& assembly;
  vk::PipelineRasterizationStateCreateInfo& raster;
  vk::PipelineDepthStencilStateCreateInfo& depth;
  std::span<vk::PipelineColorBlendAttachmentState> blend;
};

struct PipelineSpec {
  struct Attribute {
    std::string name;
    vk::Format format;
    std::uint32_t offset;
  };
  std::span<const std::uint32_t> vertex, fragment;
  std::vector<BlockLayout> blocks;  // Of uniforms or push constants, but for published ones.
  std::vector<Attribute> attributes;
  std::uint32_t vertexBytes = 0;
  std::vector<std::string> options;  // Specialisation constants, boolean or whole.
  Depth depth = Depth::kIgnore;
  Blend blend = Blend::kNone;
  std::function<void(const FixedState&)> adjust;
};

struct Resource {
  std::string name;
  Descriptor source;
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
  // All the resources of one set, but for published ones. The result is valid in this command list.
  Set describe(CommandList& commands, const std::vector<Resource>& resources) const;
  void use(CommandList& commands, const Set& set) const;

  // Binds it with its set 0, and draws one triangle over the whole target.
  void cover(CommandList& commands, const std::vector<Resource>& resources,
             const std::vector<vk::Bool32>& options = {});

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
  std::vector<std::string> publishedOptions_;  // Their entries follow the specification's.
  vk::UniqueShaderModule vertex_, fragment_;
  std::vector<vk::UniqueDescriptorSetLayout> setLayouts_;
  vk::UniquePipelineLayout layout_;
  std::map<Variant, vk::UniquePipeline> variants_;
};

}  // namespace tellurion::gpu
