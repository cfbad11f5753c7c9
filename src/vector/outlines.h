#pragma once

#include <functional>
#include <memory>

#include "tiles/tile_source.h"
#include "tiles/tile_store.h"

namespace tellurion {

using StoreOpener = std::function<Result<std::shared_ptr<const TileStore>>()>;

// Coasts, lakes and borders, to lie over the built-in `imagery`. `open` is called once, when they
// are first drawn.
std::shared_ptr<const TileSource<Rgba>> outlinesOver(
    std::shared_ptr<const TileSource<Rgba>> imagery, StoreOpener open, WarningSink warn);

}  // namespace tellurion
