#pragma once

#include <map>
#include <string>
#include <variant>

#include "gpu/reflection.h"
#include "gpu/vulkan.h"

namespace tellurion::gpu {

using Descriptor = std::variant<vk::DescriptorBufferInfo, vk::DescriptorImageInfo>;

// What one pass provides for the shaders of others, by the names that its GLSL declares. A pipeline
// takes those that its shaders include, so its own pass need not know of them. Asking for a
// resource that nothing has published throws std::logic_error.
class Published {
 public:
  void resource(const std::string& name, const Descriptor& source) { resources_[name] = source; }
  void uniforms(const std::string& name, vk::DescriptorBufferInfo source, BlockLayout (*layout)()) {
    resources_[name] = source;
    layouts_[name] = layout;
  }
  void option(const std::string& name, std::uint32_t value) { options_[name] = value; }

  const Descriptor& descriptor(const std::string& name) const;
  BlockLayout layoutOf(const std::string& name) const;
  std::uint32_t option(const std::string& name) const;  // 0 unless it has been set.

 private:
  std::map<std::string, Descriptor> resources_;
  std::map<std::string, BlockLayout (*)()> layouts_;
  std::map<std::string, std::uint32_t> options_;
};

}  // namespace tellurion::gpu
