#pragma once

#include <functional>
#include <memory>

#include "tiles/tile_source.h"
#include "tiles/tile_store.h"

namespace tellurion {

// The built-in Earth's coasts, borders and lakes, on a transparent ground. `open` is called once,
// when they are first drawn.
std::shared_ptr<const TileSource<Rgba>> outlinesOf(
    std::function<Result<std::shared_ptr<const TileStore>>()> open, WarningSink warn);

}  // namespace tellurion
