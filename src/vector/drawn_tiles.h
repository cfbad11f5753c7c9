#pragma once

#include "vector/map_tile.h"

namespace tellurion {

// How a store of vector tiles is drawn.
struct Cartography {
  std::function<std::vector<Coat>(const MapTile::Group&, std::uint32_t level)> coatsOf;
  Rgba ground{};  // Of a street map.
};

std::shared_ptr<const TileSource<Rgba>> drawnTilesOf(std::shared_ptr<const TileStore> store,
                                                     Cartography cartography, WarningSink warn);

// The message for a tile that cannot be decoded.
std::string damageTo(const TileStore& store, const TileKey& key, const Error& cause);

}  // namespace tellurion
