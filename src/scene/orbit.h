// A satellite's path round the Earth.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

struct Orbit {
  bool showsOrbit = true, showsGroundTrack = false, showsFootprint = false;

  friend bool operator==(const Orbit& a, const Orbit& b);
};

}  // namespace tellurion::scene
