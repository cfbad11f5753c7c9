#pragma once

#include <memory>

#include "render/lamps/lamp_list.h"
#include "render/sun/sun_frame.h"

namespace tellurion {

class ModelPass;
namespace glsl {
struct WaterParams;
}

// The lamps of Picture::stage. It makes nothing until there are some.
class LampPass {
 public:
  LampPass(const gpu::Device& device, ModelPass& models);
  ~LampPass();

  // First in each frame, since the exposure depends on the lamps.
  const LampList& gather(const SceneFrame& frame);
  const LampList& list() const { return list_; }
  // Draws their shadow maps, and publishes what lamps.glsl reads. `water` is null if none is in
  // view.
  void prepare(const SunFrame& frame, const glsl::WaterParams* water);

  // Lamps light what a mirrored eye sees from the first of these calls to the second, which adds
  // their images to the open drawing.
  void enterMirror(const SunFrame& frame, const SunFrame& mirrored);
  void leaveMirror(const SunFrame& frame, const SunFrame& mirrored);

  // The lamps themselves, and the glow of the air or the water round them.
  void record(const SunFrame& frame, const LitImages& images);

 private:
  struct Parts;
  void publishNone(const SunFrame& frame);

  const gpu::Device& device_;
  ModelPass& models_;
  LampList list_;
  std::optional<gpu::Texture> noDepths_;  // One texel, since even an idle sampler needs an image.
  std::unique_ptr<Parts> parts_;
};

// Says once, in the frame's warnings, that a stage's lamps need the Sun's light to shine.
class UnlitLampsNotice {
 public:
  void check(const SceneFrame& frame);

 private:
  bool given_ = false;
};

}  // namespace tellurion
