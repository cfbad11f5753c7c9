#pragma once

#include "gpu/pipeline.h"
#include "render/sun/sun_frame.h"

namespace tellurion {

// In metres. Further off, rain and snow are only a haze.
inline constexpr double kDropsReach = 64;

// Rain and snow near the eye. They fill lattices of cubes that fall and drift with the wind, finer
// ones nearer, and only the cubes in view are drawn.
class DropsPass {
 public:
  explicit DropsPass(const gpu::Device& device);

  // Adds to the drawing that LitImages::moreLight has begun.
  void record(const SunFrame& frame);

 private:
  gpu::Pipeline pipeline_;
};

}  // namespace tellurion
