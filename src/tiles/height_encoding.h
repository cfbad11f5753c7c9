// Heights stored as colours.
#pragma once

#include <optional>

#include "tiles/raster.h"
#include "tiles/tile_folder.h"

namespace tellurion {

// `kind` is kTerrarium or kTerrainRgb. Transparent and black pixels are voids.
Raster<float> decodeHeights(const Image& image, TileKind kind);

struct KindGuess {
  TileKind kind;
  bool sure;  // A picture of one colour says little.
};

// `among` is kAny or kElevation. Nothing if the picture has no data.
std::optional<KindGuess> guessKind(const Image& image, TileKind among);

}  // namespace tellurion
