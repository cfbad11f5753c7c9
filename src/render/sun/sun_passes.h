#pragma once

#include <memory>

#include "render/post/metering.h"
#include "render/scene_frame.h"
#include "render/terrain/tile_pools.h"

namespace tellurion {

class ModelPass;
class ParticlePass;

// Whether a view is drawn with Light::kSun. A map has no sky, and is hillshaded instead.
inline bool isSunlit(const View& view, const Picture& picture) {
  return picture.light == Light::kSun && !view.orthographic;
}

// The passes of Light::kSun, in their order.
class SunPasses {
 public:
  // `models` and `particles` are prepared for each frame before it is recorded.
  SunPasses(const gpu::Device& device, ModelPass& models, ParticlePass& particles);
  ~SunPasses();

  // `latest` is the last snapshot that was selected, for this view or another. It may be null.
  std::vector<SideView> sideViews(const View& view, const Body& body, const Picture& picture,
                                  const Snapshot* latest, ViewState& state);

  // Draws finished colours to `output`, and leaves that drawing open, with the scene's depth.
  void record(const SceneFrame& frame, const TilePools& pools, const gpu::ImageRef& output,
              bool samplesDepth);

  // The last frame's light, before post.
  HalfLight readLight(gpu::CommandList& commands) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tellurion
