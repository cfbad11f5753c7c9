#pragma once

#include "render/picture.h"
#include "terrain/view.h"

namespace tellurion {

// A pulse at its age. Lengths are fractions of its reach.
struct Wave {
  double front;
  double tail;      // How far behind the front it is lit; 0 for all the way.
  double strength;  // From 0 to 1. It is 0 before and after the pulse's life.
};

Wave waveOf(const Pulse& pulse);

// How far a pulse runs from `origin`, in metres: a set share of the picture, at any scale.
double reachOf(const Ecef& origin, const View& view);

}  // namespace tellurion
