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

// The same for tiles that are not encoded: the store says which there are, and `cells` makes them.
// They are `tileSize` a side.
template <class Pixel>
using CellsOfTile = std::function<Result<Raster<Pixel>>(const TileKey&)>;
template <class Pixel>
std::shared_ptr<const TileSource<Pixel>> tilesOfCells(std::shared_ptr<const TileStore> store,
                                                      CellsOfTile<Pixel> cells, int tileSize,
                                                      WarningSink warn);

// Errors name the tile.
[[nodiscard]] Result<Image> readTileImage(const TileStore& store, const TileKey& key);

}  // namespace tellurion
