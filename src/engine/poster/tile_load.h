#pragma once

#include "terrain/snapshot.h"

namespace tellurion {

// Foresees how many tiles a part of a poster will load, from a smaller drawing of the whole.
class TileLoad {
 public:
  TileLoad(const Snapshot& survey, const View& poster);

  // It counts too many where the data has no finer levels than the survey's.
  double in(const PixelRect& part) const;

 private:
  std::vector<glm::vec2> points_;  // Spread over the survey's tiles, in the poster's pixels.
  double tilesPerPoint_;
};

}  // namespace tellurion
