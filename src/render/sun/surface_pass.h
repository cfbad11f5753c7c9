#pragma once

#include "render/sun/sun_frame.h"
#include "render/terrain/ground_pipeline.h"

namespace tellurion {

// Draws what is opaque, and then lights each pixel once. A software driver would otherwise run the
// whole of the lighting several times for each pixel, since triangles are smaller than its blocks.
class SurfacePass {
 public:
  explicit SurfacePass(const gpu::Device& device);

  // One view's.
  struct Attachments {
    Attachment colours, facings, depth, light;
  };

  // Leaves the drawing open, for more surfaces. Tiles that hold water are left to WaterPass, unless
  // the eye is `mirrored` in it.
  LitImages drawGround(const SunFrame& frame, Attachments& attachments, bool mirrored);
  // Lights the surfaces and fills the rest with sky. Leaves the drawing open, as moreLight begins
  // it.
  void light(const SunFrame& frame, const LitImages& images);

 private:
  const gpu::Device& device_;
  GroundPipeline ground_;
  gpu::Pipeline surfaces_, sky_;
};

}  // namespace tellurion
