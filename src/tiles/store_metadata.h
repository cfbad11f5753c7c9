#pragma once

#include <optional>
#include <string_view>

#include "tiles/tile_store.h"

namespace tellurion {

// The members of a JSON object. Empty for anything else.
StoreMetadata metadataOfJson(ByteSpan json);

// The attribution, as plain text rather than HTML.
std::string creditOf(const StoreMetadata& metadata);

// Empty unless each part is a number.
std::vector<double> numbersIn(std::string_view text, char separator = ',');

// From "west,south,east,north" in degrees.
std::optional<Bounds> boundsIn(std::string_view text);

// From an extension or from MBTiles' name for it.
TileFormat tileFormatNamed(std::string_view name);

// From a tile's first bytes, once decompressed.
TileFormat tileFormatOf(ByteSpan tile);

}  // namespace tellurion
