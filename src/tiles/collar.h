#pragma once

#include <algorithm>

#include "tiles/raster.h"

namespace tellurion {

// The black or white that surrounds a scene, which lossy compression leaves not quite pure.
struct Collar {
  bool white = false;
  int tolerance = 20;

  bool matches(Rgba pixel) const {
    return (white ? 255 - std::min({pixel.r, pixel.g, pixel.b})
                  : std::max({pixel.r, pixel.g, pixel.b})) <= tolerance;
  }
  bool operator==(const Collar&) const = default;
};

}  // namespace tellurion
