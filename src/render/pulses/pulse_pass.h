#pragma once

#include "render/terrain/ground_pipeline.h"

namespace tellurion {

// Draws the picture's pulses over the ground, each on the tiles that it has reached.
class PulsePass {
 public:
  // Of more than this, the last are drawn.
  static constexpr std::size_t kMostPulses = 16;

  explicit PulsePass(const gpu::Device& device);

  // They light up contours at this interval.
  void record(const SceneFrame& frame, const TilePools& pools, double intervalMetres);

 private:
  void record(const Pulse& pulse, const SceneFrame& frame, const TilePools& pools,
              double intervalMetres);

  GroundPipeline ground_;
};

}  // namespace tellurion
