#pragma once

#include <vector>

#include "worlds/paint.h"

namespace tellurion::worlds {

// Belts and zones of cloud, stirred by eddies and storms.
class GasGiant {
 public:
  explicit GasGiant(const astro::CelestialBody& body);

  static constexpr int kLastOctave = 11;

  // The strip's places are in the body's own frame, and are changed.
  void paint(Strip& strip, double octaves, Lanes<std::uint32_t>& colours) const;

 private:
  struct Storm {
    glm::dvec3 centre;
    double radius, twist;
  };

  std::vector<Paint> belts_;  // From the south pole to the north, evenly in the sine of latitude.
  std::vector<noise::Lattice> eddies_;
  std::vector<Storm> storms_;
  Paint spot_{};  // The colour of the greatest storm.
};

}  // namespace tellurion::worlds
