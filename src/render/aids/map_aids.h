#pragma once

#include <memory>
#include <vector>

#include "render/caption.h"

namespace tellurion {

namespace gpu {
class Device;
}
class TilePools;
struct SceneFrame;

// Draws Picture::aids and Picture::pulses. Each pass is made when it is first needed.
class MapAids {
 public:
  explicit MapAids(const gpu::Device& device);
  ~MapAids();

  // Settles the spacings in the frame's ViewState, and adds the numbers of contours and grids.
  void prepare(const SceneFrame& frame, std::vector<Caption>& captions);

  void recordAids(const SceneFrame& frame, const TilePools& pools);
  void recordPulses(const SceneFrame& frame, const TilePools& pools);

 private:
  struct Passes;

  const gpu::Device& device_;
  std::unique_ptr<Passes> passes_;
};

}  // namespace tellurion
