#pragma once

#include "geo/tile_key.h"
#include "tiles/raster.h"

namespace tellurion {

// Fractal noise over a tile and its border, from about -1 to 1, in patches from 2 km down to a few
// texels. It is fixed to the ground: a child repeats its parent's pattern and adds a finer one.
Raster<float> mottleOf(const TileKey& key);

}  // namespace tellurion
