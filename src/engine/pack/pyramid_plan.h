// Which tiles a layer gets, and the blocks in which they are made.
#pragma once

#include <functional>

#include "io/pack/pack_writer.h"

namespace tellurion {

struct PyramidPlan {
  // Whether the key touches the data.
  std::function<bool(const TileKey&)> reaches;
  // Whether the tile, or one below it, shows more than its parent does. Asked only if that holds
  // for its parent.
  std::function<bool(const TileKey&)> wants;
  std::array<std::uint32_t, 3> lastLevel{};  // By face.
  // Set if the source has levels of its own from this one down. They are taken as they are.
  std::optional<std::uint32_t> firstOwnLevel;
  std::uint32_t maxZoom = kMaxLevel;  // Deeper tiles only serve to make their parents.
  bool copied = false;                // Tiles are not decoded, and no parents are made.
};

struct Block : PendingBlock {
  enum class Origin : std::uint8_t {
    kSource,    // The deepest level is resampled, and halved for the others.
    kOwnLevel,  // One tile, kept without loss.
    kHalves,    // It waits for the blocks below it.
    kCopy,
  };
  Origin origin;
  bool keepsHalf;  // For the block above.
};

// The tiles of a block that it stores.
std::vector<TileKey> wantedTiles(const PendingBlock& block);

// Depth first.
std::vector<Block> blocksOf(const PyramidPlan& plan);

// Exact up to some thousands, and from a sample beyond.
double countTiles(const PyramidPlan& plan);

// A block's margin, in the texels of its deepest level.
inline int marginOf(const PendingBlock& block, const PackLayer& layer) {
  return layer.bordered ? kTileBorder << block.depth : 0;
}

// Visits the tiles whose halves make up a block and its margin, with their places counted from the
// block's corner. Around the antimeridian a tile may come twice.
void forEachTileUnder(const PendingBlock& block, int margin,
                      const std::function<void(const TileKey&, glm::ivec2)>& visit);

}  // namespace tellurion
