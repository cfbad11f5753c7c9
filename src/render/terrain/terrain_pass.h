#pragma once

#include "render/terrain/ground_pipeline.h"

namespace tellurion {

// Draws a snapshot's tiles, near to far.
class TerrainPass {
 public:
  explicit TerrainPass(const gpu::Device& device);
  void record(const SceneFrame& frame, const TilePools& pools);

 private:
  GroundPipeline ground_;
};

}  // namespace tellurion
