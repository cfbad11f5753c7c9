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

Result<Geodetic> drawnPosition(const World& world, LatLon place, StatedHeight height,
                               double exaggeration) {
  if (height.datum == Datum::kEllipsoid) return Geodetic{place, EllipsoidHeight(height.metres)};
  if (height.datum == Datum::kSeaLevel) {
    return Geodetic{place, world.body.geoid.toEllipsoid(MslHeight(height.metres), place)};
  }
  return drawnGround(world, place, exaggeration).map([&](Geodetic ground) {
    ground.height.metres += height.metres;
    return ground;
  });
}

}  // namespace tellurion
