#pragma once

#include "gpu/pipeline.h"
#include "render/sun/sun_frame.h"

namespace tellurion {

// Reduces a frame's light by halves, for metering, and adds the levels up again as its glow.
class GlowPass {
 public:
  explicit GlowPass(const gpu::Device& device);

  // Gives a level of at most kMeteredCells a side.
  gpu::ImageRef reduce(const SunFrame& frame, const gpu::ImageRef& light);

  // These follow reduce. A texel of the glow is a whole number of pixels wide.
  gpu::ImageRef spread(const SunFrame& frame);
  int pixelsPerTexel() const { return pixelsPerTexel_; }

 private:
  static constexpr int kMeteredCells = 56;

  struct Level {
    Attachment reduced, spread;
  };
  gpu::ImageRef begin(const SunFrame& frame, Attachment& attachment, glm::ivec2 size) const;

  const gpu::Device& device_;
  gpu::Pipeline gather_, halve_, spread_;
  std::vector<Level> levels_;
  int pixelsPerTexel_ = 2;
};

}  // namespace tellurion
