#include "vector/street_map.h"

#include "vector/drawn_tiles.h"

namespace tellurion {

std::shared_ptr<const TileSource<Rgba>> streetMapOf(std::shared_ptr<const TileStore> store,
                                                    MapStyle style, WarningSink warn) {
  const auto coats = [style](const MapTile::Group& group, std::uint32_t level) {
    if (const auto* kind = std::get_if<MapClass>(&group.look)) return coatsOf(*kind, style, level);
    return std::get<SimpleStyle>(group.look).coats(style);
  };
  return drawnTilesOf(std::make_shared<const MapTiles>(std::move(store), std::move(warn)),
                      {coats, groundOf(style)});
}

bool holdsOnlyOverlays(const TileStore& store) {
  for (std::optional<TileKey> key = TileKey{}; key;) {
    if (store.holds(*key)) {
      const Result<VectorTile> tile = readVectorTile(store, *key);
      if (const auto streets = tile ? isStreetMap(*tile) : std::nullopt) return !*streets;
    }
    const TileKey parent = *std::exchange(key, std::nullopt);
    for (std::uint32_t quadrant = 0; quadrant < 4 && !key; ++quadrant) {
      const TileKey child = parent.child(quadrant);
      if (child.level <= store.zooms().last && store.holdsAtOrBelow(child)) key = child;
    }
  }
  return false;
}

Result<> checkVectorTile(ByteSpan bytes) {
  return decodeVectorTile({bytes.begin(), bytes.end()}).map([](const VectorTile&) {});
}

}  // namespace tellurion
