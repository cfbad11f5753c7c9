// The land and the objects that water reflects: a second view, from under the water.
#pragma once

#include "gpu/pipeline.h"
#include "render/sun/sun_frame.h"

namespace tellurion {

// The level of the water that fills most of a picture. Only that water reflects the land.
struct WaterLevel {
  std::optional<MslHeight> height;  // As drawn. Nothing if no reflection would show.
};

// Settles ViewState::waterLevel, which the parts of a picture take from the whole.
std::optional<SideView> mirroredView(const View& view, const Body& body, const Picture& picture,
                                     Quality quality, const Snapshot* latest, ViewState& state);

class Mirror {
 public:
  explicit Mirror(const gpu::Device& device);

  struct Scenery {
    std::function<LitImages(const SunFrame&)> drawSurfaces;  // Unlit.
    std::function<void(const SunFrame&)> drawGlow;           // Into their light.
  };

  struct Reflection {
    gpu::ImageRef light;    // Premultiplied, and clear towards the sky.
    glm::mat4 uvFromEye;    // Times z.
    double eyeMetresAbove;  // The mirror.
  };
  // Nothing if the snapshot has no mirrored view.
  std::optional<Reflection> record(const SunFrame& frame, const Scenery& scenery);

 private:
  gpu::Pipeline light_;
};

}  // namespace tellurion
