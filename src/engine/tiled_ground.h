#pragma once

#include <map>

#include "engine/world.h"
#include "terrain/height_tile.h"

namespace tellurion {

// The ground as it is drawn from tiles down to one level. They interpolate, where drawnGround gives
// the nearest cell: on coarse data the two are metres apart.
class TiledGround {
 public:
  TiledGround(const World& world, std::uint32_t level) : world_(world), level_(level) {}

  // Above sea level, with the sea at 0. Each new tile takes milliseconds, and is kept.
  double metresAt(LatLon place);
  Geodetic at(LatLon place, double exaggeration);
  std::size_t tiles() const { return heights_.size(); }

 private:
  const HeightTile& tileOf(const TileKey& key);

  const World& world_;
  std::uint32_t level_;
  std::map<TileKey, HeightTile> heights_;
};

}  // namespace tellurion
