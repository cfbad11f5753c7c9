#pragma once

#include "render/post/metering.h"
#include "terrain/view.h"

namespace tellurion {

// The light from all round an eye, coarsely. A panorama's exposure and bloom come from it, and so
// run on across the views that it is made of.
class Surroundings {
 public:
  static constexpr int kCellsPerFace = 16;  // On a side.

  // One face of a cube. Its side is a multiple of kCellsPerFace.
  void add(const View& face, const HalfLight& light);

  double stops(const Expectation& expectation) const { return meteredStops(cells_, expectation); }
  Glow glowOver(const View& view) const;

 private:
  // A cell's light, at the middle of its brightness.
  struct Source {
    glm::vec3 direction;  // In ECEF.
    glm::vec3 flux;
    float spread;  // The mean square of its angle from there.
  };

  std::vector<glm::vec4> cells_;
  std::vector<Source> sources_;
};

}  // namespace tellurion
