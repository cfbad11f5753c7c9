// How keys and layers are written in a pack's tables. docs/packs.md gives the format.
#pragma once

#include "io/pack/pack_layer.h"
#include "tiles/connection.h"

namespace tellurion {

// Depth first: the ids from a tile's own to its last are those of the tiles below it.
std::int64_t tileId(const TileKey& key);
std::int64_t lastTileIdBelow(const TileKey& key);
// Nothing if no tile has it.
std::optional<TileKey> tileWithId(std::int64_t id);

// Row by row.
inline std::int64_t chunkId(glm::ivec2 index) {
  return std::int64_t{index.y} << 32 | index.x;
}
inline glm::ivec2 chunkWithId(std::int64_t id) {
  return {static_cast<std::int32_t>(id), static_cast<std::int32_t>(id >> 32)};
}

// The cells of a chunk. Those along the right and bottom edges are smaller.
Window chunkArea(const GridLayout& layout, glm::ivec2 index);

// Those that a database lacks.
[[nodiscard]] Result<> createPackTables(Connection& database);

[[nodiscard]] Result<> writeLayer(Connection& database, const PackLayer& layer);
[[nodiscard]] Result<std::vector<PackLayer>> readLayers(Connection& database);

}  // namespace tellurion
