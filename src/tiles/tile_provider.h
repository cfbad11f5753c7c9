#pragma once

#include <memory>
#include <stop_token>

#include "geo/tile_key.h"
#include "tiles/tile.h"

namespace tellurion {

// A further bit of ElevationTile::flags: the height is the built-in Earth's.
inline constexpr std::uint8_t kBuiltInGround = 4;

// What a map of the world says of a tile's texels. Empty if there is no such map.
struct LandCover {
  Raster<float> water;  // The share of sea or lake.
  Raster<std::uint8_t> green;
  Raster<std::uint8_t> coastal;  // At sea or near it.
};

// Whole tiles for any key of a body. Workers call it, many at once.
//
// A read returns null only when it was stopped. What is missing or broken is covered by coarser
// data. An exact tile depends on its key alone, never on what was read before.
class TileProvider {
 public:
  virtual ~TileProvider() = default;

  virtual std::shared_ptr<const ImageryTile> imagery(const TileKey& key, Fidelity fidelity,
                                                     const std::stop_token& stop) const = 0;
  virtual std::shared_ptr<const ElevationTile> elevation(const TileKey& key, Fidelity fidelity,
                                                         const std::stop_token& stop) const = 0;

  virtual LandCover landCover(const TileKey& /*key*/) const { return {}; }
  // How high the sea must rise to find a way to each texel. Empty if nothing stands in its way.
  virtual Raster<float> floodBarriers(const TileKey& /*key*/) const { return {}; }

  // Whether those calls mostly wait, so that more threads than cores should make them.
  virtual bool waitsForServers() const { return false; }
};

}  // namespace tellurion
