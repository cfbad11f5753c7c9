#include "engine/height_job.h"

#include <algorithm>

#include "geo/tiling.h"

namespace tellurion {
namespace {

// Along a Z-order curve, on which near places are mostly near.
std::uint64_t zOrder(LatLon place) {
  const TileKey key = tileAt(place, kMaxLevel);
  std::uint64_t order = 0;
  for (std::uint32_t level = 0; level <= key.level; ++level) {
    order = order * 4 + key.ancestorAt(level).quadrant();
  }
  return order;
}

}  // namespace

Result<std::vector<PointHeight>> heightsAt(const World& world, std::span<const LatLon> places) {
  // In this order each block of a file is decoded about once, however the places are scattered.
  std::vector<std::pair<std::uint64_t, std::size_t>> order;
  order.reserve(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) order.emplace_back(zOrder(places[i]), i);
  std::sort(order.begin(), order.end());

  std::vector<PointHeight> points(places.size());
  for (const auto& [along, i] : order) {
    auto ground = world.layers->ground(places[i]);
    if (!ground) return failure(ground);
    PointHeight& point = points[i] = {places[i], std::move(*ground)};
    if (point.ground) {
      point.aboveEllipsoid = world.body.geoid.toEllipsoid(point.ground->height, point.place);
    }
  }
  return points;
}

}  // namespace tellurion
