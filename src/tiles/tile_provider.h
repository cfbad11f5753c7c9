#pragma once

#include <memory>
#include <stop_token>

#include "geo/tile_key.h"
#include "tiles/tile.h"

namespace tellurion {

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

  // Whether those calls mostly wait, so that more threads than cores should make them.
  virtual bool waitsForServers() const { return false; }
};

}  // namespace tellurion
