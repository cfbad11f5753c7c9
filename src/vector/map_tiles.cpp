#include "vector/map_tiles.h"

#include <algorithm>

namespace tellurion {

std::vector<TileKey> MapTiles::unread(std::span<const TileKey> keys) const {
  std::vector<TileKey> missing;
  for (const TileKey& key : keys) {
    if (!cache_.find(key) && std::ranges::count(missing, key) == 0) missing.push_back(key);
  }
  return missing;
}

MapTiles::Found MapTiles::atOrAbove(const TileKey& key, std::uint32_t farthest) const {
  for (std::uint32_t up = 0; up <= farthest && key.level >= store_->zooms().first + up; ++up) {
    const TileKey file = key.ancestorAt(key.level - up);
    std::shared_ptr<const Decoded> decoded = cache_.find(file);
    if (!decoded && !store_->holds(file)) continue;
    if (!decoded) decoded = cache_.findOrMake(file, [&] { return load(file); });
    if (!decoded->tile && decoded->retry < Clock::now()) {
      decoded = std::make_shared<const Decoded>(load(file));
      cache_.insert(file, decoded);
    }
    if (decoded->tile) return {decoded->tile, file};
  }
  return {};
}

MapTiles::Decoded MapTiles::load(const TileKey& key) const {
  Result<MapTile> tile = decode(key);
  if (tile) return {std::make_shared<const MapTile>(std::move(*tile))};
  const std::lock_guard lock(mutex_);
  if (reported_.insert(key).second && warn_) warn_(tile.error().message);
  if (tile.error().kind != ErrorKind::kUnavailable) return {};
  return {.retry = Clock::now() + std::chrono::seconds(10)};
}

Result<MapTile> MapTiles::decode(const TileKey& key) const {
  Result<VectorTile> tile = readVectorTile(*store_, key, std::not_fn(isLabelLayer));
  if (!tile) return failure(tile);
  std::optional<bool> streets = isStreetMap(*tile);
  if (!streets) {
    const Found above = key.level > 0 ? atOrAbove(key.parent(), kMaxLevel) : Found{};
    streets = above.tile && above.tile->isStreetMap;
    // This tile only touches the extract.
    if (above.tile && above.tile->extract) return MapTile();
  }
  // Outside a street map, a layer called "places" is drawn like any other.
  const auto isMissed = [&](const VectorTile::Layer& layer) {
    return !*streets && isLabelLayer(layer.name) && layer.name != kNamesLayer;
  };
  if (std::ranges::none_of(tile->layers, isMissed)) return MapTile::of(std::move(*tile), *streets);
  return readVectorTile(*store_, key).map([](VectorTile&& whole) {
    return MapTile::of(std::move(whole), false);
  });
}

Result<VectorTile> readVectorTile(const TileStore& store, const TileKey& key,
                                  const LayerFilter& wanted) {
  Result<Bytes> bytes = store.read(key);
  if (!bytes) return failure(bytes);
  Result<VectorTile> tile = decodeVectorTile(std::move(*bytes), wanted);
  if (tile) return tile;
  return fail(tile.error().kind, "{}: {}. Replace or remove this tile.", store.nameOf(key),
              tile.error().message);
}

}  // namespace tellurion
