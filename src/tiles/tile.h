// Tiles as the layers compose them, ready to be drawn.
#pragma once

#include <array>
#include <cstdint>

#include "tiles/raster.h"

namespace tellurion {

// A tile is 256 texels a side, inside a border of its neighbours' texels that makes filtering and
// slopes continuous from tile to tile. Texel (i, j) of the raster is centred on
// uv = (i - kTileBorder + 0.5, j - kTileBorder + 0.5) / kTileSize.
inline constexpr int kTileSize = 256;
inline constexpr int kTileBorder = 4;
inline constexpr int kTileSpan = kTileSize + 2 * kTileBorder;

enum class Fidelity : std::uint8_t {
  kDraft,  // Quick: a large file with no overviews may be sampled sparsely.
  kExact,
};

struct TileDetail {
  // By quadrant: whether that child, or any tile below it, shows more than this tile does.
  std::array<bool, 4> finer{};
  // kDraft only where the exact tile would differ.
  Fidelity fidelity = Fidelity::kExact;
};

struct ImageryTile {
  Image colours;  // Opaque.
  TileDetail detail;
};

// Bits of ElevationTile::flags.
inline constexpr std::uint8_t kUnknownGround = 1;  // No layer measured it: the height is a guess.
inline constexpr std::uint8_t kSea = 2;            // The height is the sea floor's.

struct ElevationTile {
  Raster<float> heights;  // Metres above sea level; always finite.
  Raster<std::uint8_t> flags;
  TileDetail detail;
};

}  // namespace tellurion
