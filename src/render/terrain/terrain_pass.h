#pragma once

#include "gpu/pipeline.h"
#include "render/scene_frame.h"
#include "render/terrain/tile_pools.h"

namespace tellurion {

// Draws a snapshot's tiles, near to far.
class TerrainPass {
 public:
  explicit TerrainPass(const gpu::Device& device);
  void record(const SceneFrame& frame, const TilePools& pools);

 private:
  gpu::Pipeline pipeline_;
  vk::UniqueSampler unfiltered_;
  std::array<vk::UniqueSampler, 3> filtered_;  // By Quality.
};

}  // namespace tellurion
