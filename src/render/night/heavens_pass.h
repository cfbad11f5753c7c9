#pragma once

#include "gpu/pipeline.h"
#include "render/night/mipped_map.h"
#include "render/sun/sun_frame.h"

namespace tellurion {

// Adds the Sun, the Moon, the stars and the Milky Way to the sky. Each is loaded when first seen.
class HeavensPass {
 public:
  explicit HeavensPass(const gpu::Device& device) : device_(device) {}

  // Before any drawing is open.
  void prepare(const SunFrame& frame);
  // Into the drawing that SurfacePass::light leaves open.
  void record(const SunFrame& frame);

 private:
  const gpu::Device& device_;
  std::optional<gpu::Pipeline> sun_, moon_, stars_, milkyWay_;
  std::optional<MippedMap> face_, panorama_;
  std::optional<gpu::Buffer> catalogue_;
  std::vector<float> magnitudes_;
};

}  // namespace tellurion
