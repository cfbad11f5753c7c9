// Makes the tiles of one block of a pyramid.
#pragma once

#include "engine/pack/pyramid_plan.h"
#include "engine/pack/workshop.h"
#include "tiles/tile_source.h"

namespace tellurion {

// The texels of `area` in a tile, as TileSource::read gives them.
template <class Pixel>
using ReadPatch = std::function<Patch<Pixel>(const TileKey& key, Window area)>;

struct BlockSite {
  const PackLayer& layer;
  PackWriter& writer;
  Workshop& workshop;
};

// Does all of a block that needs the source. A block that waits for halves is left pending, with
// those halves made that no block below it will make.
template <class Pixel>
[[nodiscard]] Result<> buildBlock(const BlockSite& site, const PyramidPlan& plan,
                                  const Block& block, const ReadPatch<Pixel>& read);

// Once all the blocks below it are built.
[[nodiscard]] Result<> buildPendingBlock(const BlockSite& site, const PendingBlock& block);

[[nodiscard]] Result<> copyBlock(const BlockSite& site, const Block& block, const TileStore& store);

}  // namespace tellurion
