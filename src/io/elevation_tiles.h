#pragma once

#include "io/rasters.h"
#include "tiles/tile_source.h"

namespace tellurion {

// As tilesOfGrid, but where the layer's files leave a gap it is outside the data and no void, so
// that the layers beneath show and answer there.
std::shared_ptr<const TileSource<float>> elevationTilesOf(const RasterLayer& layer,
                                                          WarningSink warn);

}  // namespace tellurion
