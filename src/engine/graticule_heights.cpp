#include "engine/graticule_heights.h"

#include <glm/common.hpp>

#include "geo/tiling.h"
#include "tiles/footprint.h"

namespace tellurion {
namespace {

std::uint32_t zoomFor(const Bounds& bounds, glm::dvec2 step, double finestMetres) {
  const double widest = std::cos(std::clamp(0.0, bounds.south, bounds.north) * kRadiansPerDegree);
  const double degrees = std::min(step.x, step.y / widest);
  // Near the data's own resolution nothing needs averaging, and finer tiles blur it less.
  const bool sharp = texelMetres({}) * kTileSize * degrees / 360 * widest < 2 * finestMetres;
  const double zoom = std::ceil(std::log2(360 / (degrees * kTileSize))) + (sharp ? 1 : 0);
  return static_cast<std::uint32_t>(std::clamp<double>(zoom, 2, kMaxLevel));
}

// Two rows of tiles.
std::size_t budgetFor(const Bounds& bounds, std::uint32_t zoom) {
  const double across = std::ldexp((bounds.east - bounds.west) / 360, static_cast<int>(zoom)) + 2;
  return static_cast<std::size_t>(std::clamp(2 * across * 5 * kTileSpan * kTileSpan, 64e6, 1e9));
}

}  // namespace

GraticuleHeights::GraticuleHeights(const TileProvider& tiles, const Bounds& bounds, glm::ivec2 size,
                                   double finestMetres)
    : tiles_(tiles),
      bounds_(bounds),
      step_(glm::dvec2(bounds.east - bounds.west, bounds.north - bounds.south) /
            glm::dvec2(size - 1)),
      zoom_(zoomFor(bounds, step_, finestMetres)),
      kept_(budgetFor(bounds, zoom_)) {}

std::size_t GraticuleHeights::read(int row, int column, std::span<float> heights,
                                   std::uint8_t flags, const std::stop_token& stop) const {
  const double lat = std::max(bounds_.north - row * step_.y, -90.0);
  const TileKey root{.face = faceAt(latLon(lat, 0))};
  const std::uint32_t level = zoom_ - root.zoom();
  const double across = std::ldexp(1.0, static_cast<int>(level));
  const double down = uvInTile(root, latLon(lat, 0)).y;
  std::size_t flagged = 0;
  std::shared_ptr<const ElevationTile> tile;
  TileKey current;
  for (float& height : heights) {
    const double lon = std::remainder(bounds_.west + column++ * step_.x, 360);
    const glm::dvec2 at =
        across * (root.face == Face::kMercator ? glm::dvec2(lon / 360 + 0.5, down)
                                               : uvInTile(root, latLon(lat, lon)));
    const glm::uvec2 index(glm::clamp(at, 0.0, across - 1));
    if (const TileKey key{level, index.x, index.y, root.face}; !tile || key != current) {
      current = key;
      tile =
          kept_
              .findOrMake(key, [&] { return Kept{tiles_.elevation(key, Fidelity::kExact, stop)}; })
              ->tile;
      if (!tile) break;
    }
    const glm::dvec2 texel = (at - glm::dvec2(index)) * double{kTileSize} + (kTileBorder - 0.5);
    const glm::ivec2 first(texel), nearest(texel + 0.5);
    const glm::vec2 share(texel - glm::dvec2(first));
    const auto along = [&](int y) {
      return glm::mix(tile->heights.at(first.x, y), tile->heights.at(first.x + 1, y), share.x);
    };
    height = glm::mix(along(first.y), along(first.y + 1), share.y);
    if ((tile->flags.at(nearest.x, nearest.y) & flags) != 0) ++flagged;
  }
  return flagged;
}

}  // namespace tellurion
