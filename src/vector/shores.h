#pragma once

#include "tiles/tile_source.h"

namespace tellurion {

// Below the first level the built-in imagery is sharp by itself. After the last, a shore is left
// soft, by about as much as it may be out.
inline constexpr std::uint32_t kFirstShoreLevel = 6, kLastShoreLevel = 9;

// Blurred imagery mixes land and water along a shore. This gives what to lay over it to part them:
// on each side of the line, the colours that lie well within that side. `land` is white on land,
// black on lakes, which are covered whole, and transparent at sea. Empty far from any shore.
Image sharpShores(const TileSource<Rgba>& imagery, const TileSource<Rgba>& land, const TileKey& key,
                  Window area);

}  // namespace tellurion
