#pragma once

#include <glm/mat3x3.hpp>

#include "geo/tile_key.h"
#include "worlds/strip.h"

namespace tellurion::worlds {

// The places of a row of texels, as placeInTile gives them, but in lanes. Texels are counted over
// the whole face, so that a place has the same bits from whichever tile it is asked for.
class TilePoints {
 public:
  // Every `step`th column from `firstColumn`.
  TilePoints(const TileKey& key, const glm::dmat3& frame, std::int64_t firstColumn, int step,
             int count);

  void place(std::int64_t row, Strip& strip) const;

  // The side of the row's texels, as an angle. A cap's are taken for those beside its edge.
  static double texelRadians(const TileKey& key, std::int64_t row);

 private:
  TileKey key_;
  glm::dmat3 frame_;
  int count_;
  // On the Mercator face, the columns' points on the equator. On a cap, x is theirs in its square.
  Lanes<double> x_, y_, z_;
};

}  // namespace tellurion::worlds
