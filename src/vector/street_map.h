// Vector tiles, drawn as a map. docs/street-maps.md describes the schemas and the styles.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "tiles/tile_source.h"
#include "tiles/tile_store.h"

namespace tellurion {

enum class MapStyle : std::uint8_t {
  kLight,
  kDark,
  kOverlay,  // Only the ways and the borders, to lie over imagery.
};

// Takes "light", "dark" or "overlay".
std::optional<MapStyle> mapStyleNamed(std::string_view name);

// Draws a store of Mapbox vector tiles, gzipped or not, on the thread that reads. A street map is
// opaque within its data, and any other features lie on a transparent ground. A damaged tile is
// passed to `warn`, once, and its parent is drawn instead. Reads nothing until it is drawn.
std::shared_ptr<const TileSource<Rgba>> streetMapOf(std::shared_ptr<const TileStore> store,
                                                    MapStyle style, WarningSink warn);

// Whether the store holds other features than a street map's, going by the first tile that tells.
bool holdsOnlyOverlays(const TileStore& store);

// Decodes a tile in full. The error states the cause; the caller adds the tile's name.
[[nodiscard]] Result<> checkVectorTile(ByteSpan bytes);

}  // namespace tellurion
