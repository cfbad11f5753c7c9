#pragma once

#include "gpu/pipeline.h"
#include "render/night/mipped_map.h"
#include "render/night/night_data.h"
#include "render/scene_frame.h"
#include "render/space/heavens_look.h"

namespace tellurion {

// Adds the stars and the Milky Way to the sky, always in the same light. Each is loaded when first
// seen.
class StarPass {
 public:
  explicit StarPass(const gpu::Device& device) : device_(device) {}

  // Before any drawing is open.
  void prepare(gpu::CommandList& commands, const HeavensLook& look);
  void record(const SceneFrame& frame, const HeavensLook& look);
  // Draws more of them, whose directions are in the view's frame.
  void recordPoints(const SceneFrame& frame, const HeavensLook& look, std::span<const Star> points);

 private:
  gpu::Pipeline& starPipeline(const HeavensLook& look);

  const gpu::Device& device_;
  std::optional<gpu::Pipeline> stars_, milkyWay_;
  std::optional<MippedMap> panorama_;
  std::optional<gpu::Buffer> catalogue_;
  std::vector<float> magnitudes_;
};

}  // namespace tellurion
