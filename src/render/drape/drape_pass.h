#pragma once

#include "render/drape/cell_store.h"
#include "render/drape/ground_pictures.h"
#include "render/terrain/ground_pipeline.h"

namespace tellurion {

// Draws again the tiles that shapes lie on, with a shader that works through each pixel's cell.
class DrapePass {
 public:
  explicit DrapePass(const gpu::Device& device);

  // Before the drawing begins.
  void prepare(const SceneFrame& frame, const ShapeList& shapes);
  void record(const SceneFrame& frame, const TilePools& pools);

 private:
  const gpu::Device& device_;
  TileBins bins_;
  CellStore store_;
  GroundPictures pictures_;
  GroundPipeline shapes_;
  std::optional<GroundPipeline> images_;
  std::vector<std::shared_ptr<BinnedTile>> tiles_;  // One for each of the snapshot's.
};

}  // namespace tellurion
