#pragma once

#include <memory>

#include "tiles/grid.h"
#include "tiles/layer.h"

namespace tellurion {

// One input, seen as tiles: a GeoTIFF, a folder of tiles, the built-in Earth.
template <class Pixel>
class TileSource {
 public:
  virtual ~TileSource() = default;

  virtual Bounds bounds() const = 0;
  virtual double resolutionMetres() const = 0;  // At its finest.
};

// Resamples a grid onto tiles, on demand. A fault met while reading is passed to `warn`, once.
std::shared_ptr<const TileSource<float>> tilesOfGrid(std::shared_ptr<const Grid<float>> grid,
                                                     WarningSink warn);
std::shared_ptr<const TileSource<Rgba>> tilesOfGrid(std::shared_ptr<const Grid<Rgba>> grid,
                                                    WarningSink warn);

}  // namespace tellurion
