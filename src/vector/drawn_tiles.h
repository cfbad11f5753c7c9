#pragma once

#include "vector/map_tiles.h"

namespace tellurion {

// How a store of vector tiles is drawn.
struct Cartography {
  std::function<std::vector<Coat>(const MapTile::Group&, std::uint32_t level)> coatsOf;
  Rgba ground{};  // Of a street map.
};

std::shared_ptr<const TileSource<Rgba>> drawnTilesOf(std::shared_ptr<const MapTiles> tiles,
                                                     Cartography cartography);

}  // namespace tellurion
