#pragma once

#include "render/drape/cell_store.h"
#include "render/drape/ground_pictures.h"
#include "render/drape/sight_textures.h"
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
  // Draws each tile's sheet at one depth. False if none has so many.
  bool recordSheets(const SceneFrame& frame, const TilePools& pools, std::size_t depth);

  const gpu::Device& device_;
  TileBins bins_;
  CellStore store_;
  GroundPictures pictures_;
  SightTextures sightTextures_;
  GroundPipeline shapes_;
  std::optional<GroundPipeline> images_, sights_;
  std::vector<std::shared_ptr<BinnedTile>> tiles_;  // One for each of the snapshot's.
};

}  // namespace tellurion
