#pragma once

#include <chrono>
#include <set>

#include "tiles/shared_cache.h"
#include "vector/map_tile.h"

namespace tellurion {

// A store's tiles, decoded on demand. Any thread may call it.
class MapTiles {
 public:
  struct Found {
    std::shared_ptr<const MapTile> tile;  // Null if there is none.
    TileKey key;
  };

  // A damaged tile is passed to `warn`, once.
  MapTiles(std::shared_ptr<const TileStore> store, WarningSink warn)
      : store_(std::move(store)), warn_(std::move(warn)) {}

  const TileStore& store() const { return *store_; }

  // Those that are not at hand, each once.
  std::vector<TileKey> unread(std::span<const TileKey> keys) const;

  // The tile itself, or else the nearest sound one of at most `farthest` above it.
  Found atOrAbove(const TileKey& key, std::uint32_t farthest) const;

 private:
  using Clock = std::chrono::steady_clock;
  struct Decoded {
    std::shared_ptr<const MapTile> tile;                 // Null if it is damaged.
    Clock::time_point retry = Clock::time_point::max();  // A failure of the network may pass.

    std::size_t bytes() const { return tile ? tile->bytes() : 0; }
  };

  Decoded load(const TileKey& key) const;
  Result<MapTile> decode(const TileKey& key) const;

  std::shared_ptr<const TileStore> store_;
  WarningSink warn_;
  mutable SharedCache<TileKey, Decoded> cache_{std::size_t{48} << 20};
  mutable std::mutex mutex_;
  mutable std::set<TileKey> reported_;
};

// Reads and decodes a tile. Errors name it.
[[nodiscard]] Result<VectorTile> readVectorTile(const TileStore& store, const TileKey& key,
                                                const LayerFilter& wanted = {});

}  // namespace tellurion
