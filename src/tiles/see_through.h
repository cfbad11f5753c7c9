#pragma once

#include <optional>

#include "tiles/collar.h"
#include "tiles/tile_source.h"

namespace tellurion {

// Imagery at an opacity from 0 to 1, and clear wherever it has the colour of `collar`.
std::shared_ptr<const TileSource<Rgba>> seeThrough(std::shared_ptr<const TileSource<Rgba>> source,
                                                   double opacity,
                                                   std::optional<Collar> collar = {});

}  // namespace tellurion
