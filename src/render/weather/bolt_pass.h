#pragma once

#include "gpu/pipeline.h"
#include "render/sun/sun_frame.h"
#include "scene/lightning.h"

namespace tellurion {

// As drawn, above sea level.
inline double cloudBaseOf(const SunFrame& frame) {
  return std::max(frame.environment.clouds.baseMetres, 1.0) * frame.scene.snapshot.exaggeration();
}

// A strike that glows in a frame. Positions are relative to the eye.
struct Flash {
  std::vector<scene::BoltPiece> bolt;  // In ECEF.
  glm::dvec3 source;                   // Where it leaves the cloud.
  double brightness;                   // From 0 to 1.
  double irradiance;                   // Close by, in the frame's light.
};

// Those that light the eye most come first.
std::vector<Flash> flashesIn(const SunFrame& frame);

class BoltPass {
 public:
  explicit BoltPass(const gpu::Device& device);

  // Adds to the drawing that LitImages::moreLight has begun.
  void record(const SunFrame& frame, const std::vector<Flash>& flashes);

 private:
  gpu::Pipeline pipeline_;
};

}  // namespace tellurion
