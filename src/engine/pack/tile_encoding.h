#pragma once

#include "io/pack/pack_layer.h"
#include "tiles/tile_source.h"

namespace tellurion {

// As the layer stores it, or empty if the tile holds nothing. `exact` keeps heights unrounded.
[[nodiscard]] Result<Bytes> encodeTile(const PackLayer& layer, const TileKey& key,
                                       const Patch<float>& tile, bool exact);
[[nodiscard]] Result<Bytes> encodeTile(const PackLayer& layer, const TileKey& key,
                                       const Patch<Rgba>& tile, bool exact);

}  // namespace tellurion
