#pragma once

#include <glm/vec2.hpp>

#include <span>
#include <stop_token>

#include "base/result.h"
#include "geo/bounds.h"
#include "tiles/tile.h"

namespace tellurion {

struct GridLayout {
  int width = 0, height = 0;
  Bounds bounds;
  double cellMetres = 0;     // The mean side of a cell, on the ground.
  bool wrapsAround = false;  // The column after the last is the first.
};

struct Window {
  int x, y, width, height;
};

template <class Pixel>
struct GridWindow {
  Raster<Pixel> cells;
  Fidelity fidelity = Fidelity::kExact;
};

// A raster on its own grid, with its mapping to the ellipsoid. Any thread may call it.
//
// Grid<float> holds metres above sea level, and NaN in voids. Grid<Rgba> is transparent where it
// has no data.
template <class Pixel>
class Grid {
 public:
  virtual ~Grid() = default;

  virtual const GridLayout& layout() const = 0;

  // Cell (i, j) is centred on (i + 0.5, j + 0.5). A place outside the grid maps outside it, or to
  // NaN where the projection does not reach. Longitudes may lie in any turn.
  virtual void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const = 0;

  // Reads from the grid as reduced 2^reduction times: each cell is the mean of the known cells in
  // an aligned block, and the reduced size is rounded up. `window` lies inside that reduced grid.
  virtual Result<GridWindow<Pixel>> read(Window window, int reduction, Fidelity fidelity,
                                         const std::stop_token& stop) const = 0;
};

// Heights and analysis read this, never resampled tiles.
using HeightField = Grid<float>;

}  // namespace tellurion
