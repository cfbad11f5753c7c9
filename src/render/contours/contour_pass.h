#pragma once

#include "render/terrain/ground_pipeline.h"

namespace tellurion {

// Whether a tile's heights are magnified enough for surface.glsl's kCubic.
bool needsCubicSurface(const DrawnTile& tile, const View& view, const Ellipsoid& on);

// Shades slopes and draws contours over the ground.
class ContourPass {
 public:
  explicit ContourPass(const gpu::Device& device);

  // An interval of 0 draws no contours.
  void record(const SceneFrame& frame, const TilePools& pools, double intervalMetres);

 private:
  GroundPipeline ground_;
};

}  // namespace tellurion
