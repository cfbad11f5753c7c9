#include "tiles/sea.h"

#include <glm/common.hpp>

#include <optional>

#include "tiles/footprint.h"

namespace tellurion {
namespace {

// Most small tiles lie far from any coast, and need no resampling.
std::optional<float> uniformValue(const Grid<float>& grid, const Bounds& bounds) {
  const std::array corners{latLon(bounds.north, bounds.west), latLon(bounds.south, bounds.east)};
  std::array<glm::dvec2, 2> cells{};
  grid.locate(corners, cells);
  const glm::ivec2 first = glm::ivec2(cells[0]) - 2, size = glm::ivec2(cells[1]) + 3 - first;
  const Window window{first.x, first.y, size.x, size.y};
  const Window inside = intersection(window, {0, 0, grid.layout().width, grid.layout().height});
  if (inside.width != size.x || inside.height != size.y ||
      size.x * size.y > kTileSpan * kTileSpan) {
    return std::nullopt;
  }
  const Result<GridWindow<float>> read = grid.read(window, 0, Fidelity::kExact, {});
  if (!read) return std::nullopt;
  const auto [least, most] = std::ranges::minmax(read->cells.pixels);
  return least == most ? std::optional(least) : std::nullopt;
}

}  // namespace

std::array<float, 3> seaColour(float height) {
  // From Blue Marble's shelves to an abyss a little lighter than its own.
  const float depth = std::max(-height, 0.0F);
  const float deep = 0.3F * depth / (depth + 250) + 0.7F * std::min(depth / 6000, 1.0F);
  return {30 - 24 * deep, 76 - 56 * deep, 132 - 76 * deep};
}

SeaMask::SeaMask(std::shared_ptr<const Grid<float>> grid)
    : grid_(std::move(grid)), tiles_(tilesOfGrid(grid_, {})) {}

Raster<float> SeaMask::read(const TileKey& key) const {
  if (const std::optional<float> value = uniformValue(*grid_, boundsAround(key, kTileBorder))) {
    return {kTileSpan, kTileSpan, *value};
  }
  return tiles_->read(key, tileArea(kTileBorder), Fidelity::kExact, {}).texels;
}

Result<float> SeaMask::at(LatLon place) const {
  return tiles_->sample(place).map([](const PointSample<float>& sample) { return sample.value; });
}

}  // namespace tellurion
