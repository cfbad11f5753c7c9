#pragma once

#include <memory>

#include "tiles/tile_folder.h"
#include "tiles/tile_store.h"

namespace tellurion {

// A store's tiles as a source. `tileSize` is 256 times a power of two. Pixel is float for the
// kinds that hold heights, and Rgba for kImagery.
template <class Pixel>
std::shared_ptr<const TileSource<Pixel>> tilesOfStore(std::shared_ptr<const TileStore> store,
                                                      TileKind kind, int tileSize,
                                                      WarningSink warn);

// Errors name the tile.
[[nodiscard]] Result<Image> readTileImage(const TileStore& store, const TileKey& key);

}  // namespace tellurion
