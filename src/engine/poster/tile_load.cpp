#include "engine/poster/tile_load.h"

#include <glm/glm.hpp>

#include <algorithm>

namespace tellurion {
namespace {

constexpr int kPointsPerTile = 256;
// Roberts's sequence, which fills a box evenly at any count.
constexpr glm::dvec3 kStride(0.8191725134, 0.6710436067, 0.5497004779);

}  // namespace

TileLoad::TileLoad(const Snapshot& survey, const View& poster)
    : tilesPerPoint_(std::pow(1.0 * poster.size.x / survey.view().size.x, 2) / kPointsPerTile) {
  if (poster.size == survey.view().size) return;
  for (const DrawnTile& tile : survey.tiles()) {
    // One that magnifies its data already will get no more.
    if (std::max(tile.imagery.level, tile.shape->heights->key().level) + 1 < tile.key.level)
      continue;
    for (int i = 0; i < kPointsPerTile; ++i) {
      const glm::dvec3 offset = (2.0 * glm::fract(kStride * (i + 0.5)) - 1.0) * tile.box.halfSize;
      if (const auto pixel = poster.project(tile.box.centre + tile.box.axes * offset))
        points_.emplace_back(*pixel);
    }
  }
}

double TileLoad::in(const PixelRect& part) const {
  const glm::vec2 first(part.topLeft), end(part.topLeft + part.size);
  const auto inside = std::ranges::count_if(
      points_, [&](glm::vec2 point) { return point == glm::clamp(point, first, end); });
  return tilesPerPoint_ * static_cast<double>(inside);
}

}  // namespace tellurion
