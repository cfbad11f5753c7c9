// Colours for ground that has heights and no imagery. They are unshaded: light is added when drawn.
#pragma once

#include "geo/tile_key.h"
#include "tiles/tile.h"

namespace tellurion {

// Paints over `colours`, by `strength` from 0 to 1. All rasters are a tile with its border.
// `climate` says that `colours` shows the real land from afar, which tells desert from forest.
void paintRelief(const TileKey& key, const ElevationTile& ground, const Raster<float>& strength,
                 bool climate, Image& colours);

// The same off the Earth: it keeps the hue that `colours` has, and varies it by height and slope.
// First `plain` is laid over it, by its alpha.
void paintBarrenRelief(const TileKey& key, const ElevationTile& ground,
                       const Raster<float>& strength, double radiusMetres, Rgba plain,
                       Image& colours);

// The tint has finer patterns than the heights, for this many levels.
inline constexpr std::uint32_t kTintExtraLevels = 2;

}  // namespace tellurion
