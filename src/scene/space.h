// What is drawn among the other bodies.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

struct Space {
  bool orbits = true, labels = true, eclipticGrid = false;

  friend bool operator==(const Space& a, const Space& b);
};

}  // namespace tellurion::scene
