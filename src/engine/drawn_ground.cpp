#include "engine/drawn_ground.h"

#include "geo/tiling.h"

namespace tellurion {
namespace {

constexpr std::uint32_t kVoidLevel = 14;  // Fills are smooth, so texels of 10 m are enough.

double filledHeight(const World& world, LatLon place) {
  const TileKey key = tileAt(place, kVoidLevel);
  const auto tile = world.layers->elevation(key, Fidelity::kExact, {});
  const glm::ivec2 texel = glm::ivec2(uvInTile(key, place) * (1.0 * kTileSize)) + kTileBorder;
  return (tile->flags.at(texel.x, texel.y) & kSea) != 0 ? 0 : tile->heights.at(texel.x, texel.y);
}

}  // namespace

Result<Geodetic> drawnGround(const World& world, LatLon place, double exaggeration) {
  const auto ground = world.layers->ground(place);
  if (!ground) return failure(ground);
  const double metres = !*ground         ? filledHeight(world, place)
                        : (*ground)->sea ? 0
                                         : (*ground)->height.metres;
  return Geodetic{place, world.body.geoid.toEllipsoid(MslHeight(metres * exaggeration), place)};
}

}  // namespace tellurion
