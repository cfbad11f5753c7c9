#pragma once

#include "render/lamps/lamp_list.h"
#include "render/sun/sun_frame.h"

namespace tellurion {

// Stencil shadows, for the nodes whose shadow is ShadowKind::kVolume. It makes nothing until one
// of them may shade the view.
class ShadowVolumePass {
 public:
  // So many of LampList::shadowed have a bit in the mask. For the others those nodes use maps.
  static constexpr int kLamps = 7;

  explicit ShadowVolumePass(const gpu::Device& device);
  ~ShadowVolumePass();

  // Once a frame.
  void prepare(const SunFrame& frame, const LampList& lamps);

  // Publishes what volume_mask.glsl reads, for the surfaces at these depths. No drawing is open.
  // `facings` is as sun/surface.glsl reads it, or blank if there are no objects among them.
  void record(const SunFrame& frame, const gpu::ImageRef& depth, const gpu::ImageRef& facings);

 private:
  struct Lights;
  struct Stencil;

  const gpu::Device& device_;
  std::unique_ptr<Lights> lights_;
  std::unique_ptr<Stencil> stencil_;
};

}  // namespace tellurion
