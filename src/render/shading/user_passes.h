#pragma once

#include "render/attachment.h"
#include "render/shading/shader_store.h"

namespace tellurion {

// Runs the full-screen passes of Picture::shading. It makes nothing until there are some.
class UserPasses {
 public:
  explicit UserPasses(const gpu::Device& device) : device_(device) {}

  // Once a frame, outside any drawing. Returns where to draw the scene: `output` if it is empty.
  gpu::ImageRef prepare(const SceneFrame& frame, const gpu::ImageRef& output);
  bool empty() const { return running_.empty(); }

  // Ends the scene's drawing, and leaves one to `output` open. `depth` is ready to be sampled.
  void record(const SceneFrame& frame, const gpu::ImageRef& depth, const gpu::ImageRef& output);

 private:
  gpu::ImageRef inputOf(std::size_t step, gpu::CommandList& commands, glm::ivec2 size);

  const gpu::Device& device_;
  std::optional<ShaderStore> store_;
  vk::UniqueSampler nearest_, linear_;
  std::vector<std::uint32_t> running_;  // Their places in Shading::shaders.
  std::array<Attachment, 2> between_;
};

}  // namespace tellurion
