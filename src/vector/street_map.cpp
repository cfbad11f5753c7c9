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

Result<> checkVectorTile(ByteSpan bytes) {
  return decodeVectorTile({bytes.begin(), bytes.end()}).map([](const VectorTile&) {});
}

}  // namespace tellurion
