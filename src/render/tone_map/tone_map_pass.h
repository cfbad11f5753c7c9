#pragma once

#include <glm/vec3.hpp>

#include "gpu/pipeline.h"
#include "render/picture.h"

namespace tellurion {

// Turns an HDR image into finished colours, over the background.
class ToneMapPass {
 public:
  explicit ToneMapPass(const gpu::Device& device);
  void record(gpu::CommandList& commands, const gpu::ImageRef& scene, Light light,
              glm::vec3 background);

 private:
  gpu::Pipeline pipeline_;
  vk::UniqueSampler sampler_;
};

}  // namespace tellurion
