#include "engine/tiled_ground.h"

#include "geo/tiling.h"

namespace tellurion {

double TiledGround::metresAt(LatLon place) {
  const TileKey key = tileAt(place, level_);
  Raster<float>& heights = heights_[key];
  if (heights.empty()) {
    const auto tile = world_.layers->elevation(key, Fidelity::kExact, {});
    heights = tile->heights;
    for (std::size_t i = 0; i < heights.pixels.size(); ++i) {
      if ((tile->flags.pixels[i] & kSea) != 0) heights.pixels[i] = 0;
    }
  }
  const glm::ivec2 texel = glm::ivec2(uvInTile(key, place) * (1.0 * kTileSize)) + kTileBorder;
  return heights.at(texel.x, texel.y);
}

Geodetic TiledGround::at(LatLon place, double exaggeration) {
  return {place, world_.body.geoid.toEllipsoid(MslHeight(metresAt(place) * exaggeration), place)};
}

}  // namespace tellurion
