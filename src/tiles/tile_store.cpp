#include "tiles/tile_store.h"

namespace tellurion {
namespace {

// Quadrants are taken in turn from `first`. False once `visit` has had enough.
bool descend(const TileStore& store, const TileKey& key, std::uint32_t zoom, std::uint32_t first,
             const TileVisitor& visit) {
  if (key.level == zoom) return !store.holds(key) || visit(key);
  if (!store.holdsAtOrBelow(key)) return true;
  for (std::uint32_t i = 0; i < 4; ++i) {
    // Turning about at each level leads to the middle of an area, not to its corner.
    if (!descend(store, key.child((first + i) % 4), zoom, (first + 3) % 4, visit)) return false;
  }
  return true;
}

}  // namespace

std::vector<TileKey> TileStore::samples() const {
  std::vector<TileKey> keys;
  for (const std::uint32_t zoom : {zooms().last, zooms().first}) {
    for (std::uint32_t first = 0; first < 3; ++first) {
      descend(*this, {}, zoom, first, [&](const TileKey& key) {
        keys.push_back(key);
        return false;
      });
    }
  }
  return keys;
}

void TileStore::forEachTile(std::uint32_t zoom, const TileVisitor& visit) const {
  descend(*this, {}, zoom, 0, visit);
}

}  // namespace tellurion
