#pragma once

#include "tiles/raster.h"

namespace tellurion {

// How high the sea must rise to reach each part of the world.
class Basins {
 public:
  // The grid goes round the globe. The ocean is all below 0 that joins its deepest cell.
  explicit Basins(const Raster<float>& heights);

  // Low ground in this cell stays dry until the sea is higher than this. It is at most 0 where
  // nothing is known to stand in the way.
  float barrierAt(int x, int y) const { return barriers_.at(x, y); }

 private:
  Raster<std::int16_t> barriers_;
};

}  // namespace tellurion
