#pragma once

#include "gpu/pipeline.h"
#include "render/scene_frame.h"

namespace tellurion {

bool groundFillsView(const Snapshot& snapshot);

// Fills what the terrain left with a plain sky, which thins to black in space.
class SkyPass {
 public:
  explicit SkyPass(const gpu::Device& device);
  void record(const SceneFrame& frame);

 private:
  gpu::Pipeline pipeline_;
};

}  // namespace tellurion
