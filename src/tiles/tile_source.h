#pragma once

#include <limits>
#include <memory>

#include "tiles/grid.h"
#include "tiles/layer.h"

namespace tellurion {

// Where a source has no data, a colour is transparent and a height is one of these.
inline constexpr float kVoidHeight = std::numeric_limits<float>::quiet_NaN();
inline constexpr float kOutsideHeight = std::numeric_limits<float>::infinity();

// A source changes the ground this many texels past its edge, at each level: see void_fill.h.
inline constexpr int kEdgeTexels = 8;

// What one source shows in a tile. Texels are counted from the tile's top left corner.
template <class Pixel>
struct Patch {
  Window area{};  // The part of the area asked for that may hold data.
  Raster<Pixel> texels;
  // For heights, what alpha is for colours: the share of each texel that has data. The shares of
  // adjacent files add up to 1. Negated where the rest is mostly void, rather than outside. Empty
  // if every known height counts in full.
  Raster<float> shares;
  double cellMetres = 0;  // Of the finest data here.
  Fidelity fidelity = Fidelity::kExact;
};

// A value interpolated bilinearly between the known ones of a source's own four nearest cells.
template <class Pixel>
struct PointSample {
  Pixel nearest;  // The cell that holds the place: tells voids and the outside from data.
  Pixel value;
  float share = 0;  // That has data, from 0 to 1.
  double cellMetres = 0;
};

// One input, seen as tiles: a GeoTIFF, a folder of tiles, the built-in Earth. Any thread may call
// it.
template <class Pixel>
class TileSource {
 public:
  virtual ~TileSource() = default;

  virtual Bounds bounds() const = 0;            // Of its finest data.
  virtual double resolutionMetres() const = 0;  // At its finest.

  // Of all its data, however coarse.
  virtual Bounds extent() const { return bounds(); }

  // Whether this tile, or any below it, shows more than this tile's parent does.
  virtual bool refines(const TileKey& key) const = 0;

  // Any key will do, and `area` may reach past the tile's edges. What cannot be read is a void.
  // After a stop the result is incomplete.
  virtual Patch<Pixel> read(const TileKey& key, Window area, Fidelity fidelity,
                            const std::stop_token& stop) const = 0;

  virtual Result<PointSample<Pixel>> sample(LatLon place) const = 0;
};

// Resamples a grid onto tiles, on demand. A fault met while reading is passed to `warn`, once.
std::shared_ptr<const TileSource<float>> tilesOfGrid(std::shared_ptr<const Grid<float>> grid,
                                                     WarningSink warn);
std::shared_ptr<const TileSource<Rgba>> tilesOfGrid(std::shared_ptr<const Grid<Rgba>> grid,
                                                    WarningSink warn);

}  // namespace tellurion
