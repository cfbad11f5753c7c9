#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "geo/tile_key.h"

namespace tellurion {

// Whether an address has a place for a tile's numbers.
bool isUrlTemplate(std::string_view url);

// Fills in {z}, {x}, {y}, {-y}, {q} (a quadkey), {r} (nothing) and the subdomains {s}, {a-d} and
// {switch:one,two}. A tile always gets the same subdomain, so that caches know it.
[[nodiscard]] Result<std::string> urlOfTile(std::string_view pattern, const TileKey& key);

}  // namespace tellurion
