#pragma once

#include <filesystem>
#include <memory>

#include "tiles/tile_store.h"

namespace tellurion {

// An MBTiles file of pictures or vectors. Only its index is consulted, so any size opens at once.
[[nodiscard]] Result<std::shared_ptr<const TileStore>> openMbtiles(
    const std::filesystem::path& file);

}  // namespace tellurion
