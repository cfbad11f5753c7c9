#pragma once

#include <glm/vec2.hpp>

#include <span>

#include "geo/bounds.h"
#include "tiles/shared_cache.h"
#include "tiles/tile_provider.h"

namespace tellurion {

// Heights on a grid of latitude and longitude whose outermost points lie on the bounds. They come
// from tiles about as fine as the grid, so that finer detail is averaged. Any thread may call it.
class GraticuleHeights {
 public:
  // `finestMetres` is the data's resolution, as on the Earth.
  GraticuleHeights(const TileProvider& tiles, const Bounds& bounds, glm::ivec2 size,
                   double finestMetres);

  // Fills `heights` from a column on. Returns how many have one of the `flags` of ElevationTile.
  // After a stop they are incomplete.
  std::size_t read(int row, int column, std::span<float> heights, std::uint8_t flags,
                   const std::stop_token& stop) const;

 private:
  struct Kept {
    std::shared_ptr<const ElevationTile> tile;
    std::size_t bytes() const { return tile ? tile->heights.bytes() + tile->flags.bytes() : 0; }
  };

  const TileProvider& tiles_;
  Bounds bounds_;
  glm::dvec2 step_;  // Degrees.
  std::uint32_t zoom_;
  mutable SharedCache<TileKey, Kept> kept_;
};

}  // namespace tellurion
