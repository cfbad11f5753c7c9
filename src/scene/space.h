// What is drawn among the other bodies.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

struct Space {
  // By default these show where they help: not near the ground, and not in a sunlit sky.
  std::optional<bool> orbits, labels;
  bool eclipticGrid = false;

  friend bool operator==(const Space& a, const Space& b);
};

}  // namespace tellurion::scene
