// A pack's layers, as the rest of the program reads them. Each keeps the file open.
#pragma once

#include "io/pack/pack_file.h"
#include "tiles/tile_source.h"

namespace tellurion {

inline constexpr const char* kPackFormatName = "Tellurion pack";

// Of a layer with borders. Pixel is float for elevation and Rgba for imagery. sample() reads
// `cells` if that is given. `warn` hears of damaged tiles.
template <class Pixel>
std::shared_ptr<const TileSource<Pixel>> packedTiles(std::shared_ptr<const PackFile> file,
                                                     const PackLayer& layer,
                                                     std::shared_ptr<const TileSource<Pixel>> cells,
                                                     WarningSink warn);

// Of a layer without borders.
std::shared_ptr<const TileStore> packedStore(std::shared_ptr<const PackFile> file,
                                             const PackLayer& layer);

// Of a layer that has a grid. GDAL is loaded when a place is first located.
std::shared_ptr<const HeightField> packedGrid(std::shared_ptr<const PackFile> file,
                                              const PackLayer& layer);

// Verifies the checksum and decodes the tile. Gives the share of it that has data, from 0 to 1.
[[nodiscard]] Result<double> verifyTile(const PackFile& file, const PackLayer& layer,
                                        const TileKey& key);
[[nodiscard]] Result<> verifyChunk(const PackFile& file, const PackLayer& layer, glm::ivec2 index);

}  // namespace tellurion
