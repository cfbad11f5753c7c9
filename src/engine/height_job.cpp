#include "engine/height_job.h"

#include <glm/gtc/bitfield.hpp>

#include <algorithm>

#include "base/in_parallel.h"
#include "base/system.h"
#include "geo/tiling.h"

namespace tellurion {
namespace {

constexpr std::size_t kBatch = 4096;  // Of places, for one thread.

// Along a Z-order curve, on which near places are mostly near.
std::uint64_t zOrder(LatLon place) {
  const TileKey key = tileAt(place, kMaxLevel);
  return glm::bitfieldInterleave(std::uint32_t{key.x}, std::uint32_t{key.y});
}

}  // namespace

Result<std::vector<PointHeight>> heightsAt(const World& world, std::span<const LatLon> places) {
  // In this order each block of a file is decoded about once, however the places are scattered.
  std::vector<std::pair<std::uint64_t, std::size_t>> order;
  order.reserve(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) order.emplace_back(zOrder(places[i]), i);
  std::sort(order.begin(), order.end());

  std::vector<PointHeight> points(places.size());
  const auto answerBatch = [&](std::size_t batch, const std::stop_token&) -> Result<> {
    const auto rest = std::span(order).subspan(batch * kBatch);
    for (const auto& [along, i] : rest.first(std::min(kBatch, rest.size()))) {
      auto ground = world.layers->ground(places[i]);
      if (!ground) return failure(ground);
      PointHeight& point = points[i] = {places[i], std::move(*ground)};
      if (point.ground) {
        point.aboveEllipsoid = world.body.geoid.toEllipsoid(point.ground->height, point.place);
      }
    }
    return {};
  };
  const std::size_t batches = (places.size() + kBatch - 1) / kBatch;
  return inParallel(batches, batches > 1 ? usableProcessors() : 1, {}, answerBatch).map([&] {
    return std::move(points);
  });
}

}  // namespace tellurion
