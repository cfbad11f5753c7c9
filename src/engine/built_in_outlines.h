#pragma once

#include "tiles/tile_source.h"

namespace tellurion {

// For StackContents. Their file is opened when they are first drawn.
std::shared_ptr<const TileSource<Rgba>> builtInOutlines(const WarningSink& warn);

}  // namespace tellurion
