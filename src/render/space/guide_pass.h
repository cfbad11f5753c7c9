#pragma once

#include "gpu/pipeline.h"
#include "render/scene_frame.h"

namespace tellurion {

// Draws orbits and the ecliptic grid in their own colours, where the ground does not hide them.
class GuidePass {
 public:
  explicit GuidePass(const gpu::Device& device) : device_(device) {}
  void record(const SceneFrame& frame);

 private:
  const gpu::Device& device_;
  std::optional<gpu::Pipeline> lines_;
};

}  // namespace tellurion
