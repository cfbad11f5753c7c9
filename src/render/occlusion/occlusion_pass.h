#pragma once

#include "gpu/pipeline.h"
#include "render/sun/sun_frame.h"

namespace tellurion {

// Ambient occlusion from the depth, at half the size. It reads at most 46 pixels away.
class OcclusionPass {
 public:
  explicit OcclusionPass(const gpu::Device& device) : device_(device) {}

  // Publishes what occlusion.glsl reads. Call it with no drawing open. It draws nothing
  // at low quality, or if the environment has it off.
  void record(const SunFrame& frame, const gpu::ImageRef& depth);

 private:
  const gpu::Device& device_;
  std::optional<gpu::Pipeline> horizons_, blur_;
  Attachment rough_, smooth_;
};

}  // namespace tellurion
