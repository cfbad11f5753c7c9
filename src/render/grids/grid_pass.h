#pragma once

#include "render/aids/tile_memo.h"
#include "render/grids/grid_labels.h"
#include "render/grids/grid_patch.h"
#include "render/terrain/ground_pipeline.h"

namespace tellurion {

// Draws a map grid over the ground, and makes its labels.
class GridPass {
 public:
  explicit GridPass(const gpu::Device& device);

  void addLabels(const SceneFrame& frame, const AidScale& scale, std::vector<Caption>& captions);
  void record(const SceneFrame& frame, const TilePools& pools, const AidScale& scale);

 private:
  GroundPipeline ground_;
  Ellipsoid on_ = kWgs84;  // That the patches were made for.
  TileMemo<std::pair<GridSpacing, GridSpacing>, std::vector<GridPatch>> patches_;
  TileMemo<Rungs, std::vector<Caption>> labels_;
};

}  // namespace tellurion
