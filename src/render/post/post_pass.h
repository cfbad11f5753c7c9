#pragma once

#include "gpu/pipeline.h"
#include "render/sun/sun_frame.h"

namespace tellurion {

// Turns a frame's light into finished colours.
class PostPass {
 public:
  explicit PostPass(const gpu::Device& device);

  // Leaves the drawing to `output` open.
  void record(const SunFrame& frame, const LitImages& images, gpu::Targets output);

 private:
  gpu::Pipeline develop_;
};

}  // namespace tellurion
