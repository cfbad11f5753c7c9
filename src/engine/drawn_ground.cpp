#include "engine/drawn_ground.h"

#include "engine/tiled_ground.h"

namespace tellurion {
namespace {

constexpr std::uint32_t kVoidLevel = 14;  // Fills are smooth, so texels of 10 m are enough.

}  // namespace

Result<Geodetic> drawnGround(const World& world, LatLon place, double exaggeration) {
  const auto ground = world.layers->ground(place);
  if (!ground) return failure(ground);
  const double metres = !*ground         ? TiledGround(world, kVoidLevel).metresAt(place)
                        : (*ground)->sea ? 0
                                         : (*ground)->height.metres;
  return Geodetic{place, world.body.geoid.toEllipsoid(MslHeight(metres * exaggeration), place)};
}

}  // namespace tellurion
