#pragma once

#include "render/shadows/shadow_maps.h"
#include "render/sun/sun_frame.h"
#include "render/terrain/ground_pipeline.h"

namespace tellurion {

// The objects that cast shadows. They have maps of their own, so the ground's are kept as they
// move.
struct ShadowCasters {
  std::vector<BoundingSphere> bounds;     // In ECEF, as drawn.
  std::vector<BoundingSphere> receivers;  // Those, and the objects that only take shadows.
  // Called for each cascade, with a drawing of depth alone open. It draws by Cascade::clipFrom,
  // with pipelines that adjustForCasting has set up.
  std::function<void(gpu::CommandList&, const Cascade&)> draw;
  // The maps are kept for as long as this is the same. If it is null they are drawn in every frame.
  std::shared_ptr<const void> identity;
};

// For PipelineSpec::adjust. Each triangle is moved away from the light until it has sunk by so many
// texels, which leaves its outline, and so its shadow's length, as it was.
void adjustForCasting(const gpu::FixedState& state, float sinksTexels = 0.5F);

// Draws the key light's shadow maps, and publishes what shadows.glsl reads.
class ShadowPass {
 public:
  explicit ShadowPass(const gpu::Device& device);

  // Fits the ground's cascades for the next frame, and returns the views whose tiles they need.
  // `latest` may be null.
  std::vector<SideView> sideViews(const View& view, const Body& body, const Picture& picture,
                                  const scene::Environment& environment, const Snapshot* latest,
                                  ViewState& state);

  // Call it with no drawing open.
  void prepare(const SunFrame& frame, const ShadowCasters& objects);

 private:
  bool hasObjects(const std::shared_ptr<const scene::Scene>& scene);
  void drawGround(const SunFrame& frame);
  void publish(const SunFrame& frame) const;

  const gpu::Device& device_;
  vk::UniqueSampler comparing_;
  std::optional<GroundPipeline> pipeline_;
  ShadowMaps groundMaps_, objectMaps_;
  std::vector<Cascade> fitted_;            // By sideViews.
  std::vector<Cascade> ground_, objects_;  // Of the frame that was prepared.
  std::weak_ptr<const scene::Scene> searched_;
  bool hasObjects_ = false;
};

}  // namespace tellurion
