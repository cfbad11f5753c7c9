#include "engine/tiled_ground.h"

#include "geo/tiling.h"

namespace tellurion {

const HeightTile& TiledGround::tileOf(const TileKey& key) {
  auto kept = heights_.find(key);
  if (kept == heights_.end()) {
    ElevationTile tile = withSeaRaised(*world_.layers->elevation(key, Fidelity::kExact, {}));
    kept = heights_.try_emplace(key, key, std::move(tile), world_.body.geoid).first;
  }
  return kept->second;
}

double TiledGround::metresAt(LatLon place) {
  // Past its finest data the ground is drawn from an ancestor's heights.
  TileKey key = tileAt(place, level_);
  while (key.level > 0 && !tileOf(key.parent()).detail().finer[key.quadrant()]) key = key.parent();
  return tileOf(key).heightAt(uvInTile(key, place));
}

Geodetic TiledGround::at(LatLon place, double exaggeration) {
  return {place, world_.body.geoid.toEllipsoid(MslHeight(metresAt(place) * exaggeration), place)};
}

}  // namespace tellurion
