#pragma once

#include <unordered_map>

#include "gpu/pipeline.h"
#include "render/drape/shape_list.h"
#include "render/satellites/satellite_shapes.h"
#include "render/solids/raised_batch.h"

namespace tellurion {

// Lines, trails and areas that leave the ground, the walls under them, and satellites' orbits.
class RaisedPass {
 public:
  explicit RaisedPass(const gpu::Device& device);

  void record(const SceneFrame& frame, std::span<const ShownShape* const> shapes,
              std::span<const OrbitLine> orbits);

 private:
  struct Kept {
    std::shared_ptr<const Outlines> outlines;  // Keeps its address from being used again.
    std::optional<RaisedFigure> figure, trail;
    scene::Period trailPeriod;
    std::uint64_t frame = 0;
  };

  void gather(const SceneFrame& frame, std::span<const ShownShape* const> shapes,
              RaisedBatch& batch);

  gpu::Pipeline opaqueFaces_, clearFaces_, lines_;
  std::unordered_map<const Outlines*, Kept> kept_;
  std::uint64_t frames_ = 0;
};

gpu::PipelineSpec screenLinePipeline();
// `cased` gives them a dark edge.
void drawScreenLines(const SceneFrame& frame, gpu::Pipeline& pipeline,
                     std::span<const ScreenLines::Piece> all, bool cased);

}  // namespace tellurion
