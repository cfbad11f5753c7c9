#pragma once

#include <glm/vec4.hpp>

#include "gpu/command_list.h"
#include "tiles/raster.h"

namespace tellurion {

// A texture that never changes, filtered down through its levels, and repeating.
class MippedMap {
 public:
  // These record copies, so no drawing may be open.
  MippedMap(const gpu::Device& device, gpu::CommandList& commands, Raster<std::uint8_t> grey);
  MippedMap(const gpu::Device& device, gpu::CommandList& commands, Raster<glm::vec4> values);
  MippedMap(const gpu::Device& device, gpu::CommandList& commands, Image colours);

  vk::DescriptorImageInfo sampled() const { return gpu::sampled(texture_.ref(), *sampler_); }

 private:
  MippedMap(const gpu::Device& device, vk::Format format, glm::ivec2 size);

  gpu::Texture texture_;
  vk::UniqueSampler sampler_;
};

}  // namespace tellurion
