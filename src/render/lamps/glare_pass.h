#pragma once

#include "gpu/pipeline.h"
#include "render/lamps/lamp_list.h"
#include "render/sun/sun_frame.h"

namespace tellurion {

// Draws the lamps themselves, as points of light.
class GlarePass {
 public:
  explicit GlarePass(const gpu::Device& device);

  // Into a drawing with depth. `seen` is `frame`, or its image in a mirror.
  void record(const SunFrame& frame, const SunFrame& seen, const LampList& list);

 private:
  gpu::Pipeline pipeline_;
};

}  // namespace tellurion
