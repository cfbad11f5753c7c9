#pragma once

#include <memory>

#include "tiles/tile_source.h"

namespace tellurion {

// A picture of a whole body in latitude and longitude, with longitude 0 in the middle.
std::shared_ptr<const TileSource<Rgba>> tilesOfWorldPicture(Image picture);

// Of such a picture, by area.
Rgba meanColourOf(const Image& picture);

}  // namespace tellurion
