// Grids in memory, and ways to look at tiles.
#pragma once

#include <atomic>
#include <functional>

#include "geo/tiling.h"
#include "tiles/blend.h"
#include "tiles/footprint.h"
#include "tiles/layer.h"

namespace tellurion {

template <class Pixel>
class MemoryGrid : public Grid<Pixel> {
 public:
  using Projection = std::function<glm::dvec2(LatLon)>;

  MemoryGrid(Raster<Pixel> cells, GridLayout layout, Projection projection)
      : layout_(layout), projection_(std::move(projection)), reductions_{std::move(cells)} {
    while (reductions_.back().pixels.size() > 1) reductions_.push_back(halved(reductions_.back()));
  }

  const GridLayout& layout() const override { return layout_; }

  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    located += places.size();
    std::ranges::transform(places, cells.begin(), projection_);
  }

  Result<GridWindow<Pixel>> read(Window window, int reduction, Fidelity fidelity,
                                 const std::stop_token&) const override {
    const Raster<Pixel>& cells = reductions_.at(reduction);
    assert(window.x >= 0 && window.x + window.width <= cells.width);
    assert(window.y >= 0 && window.y + window.height <= cells.height);
    ++reads;
    if (broken) return fail(ErrorKind::kCorrupt, "memory.tif is broken");
    return GridWindow<Pixel>{cropped(cells, window), drafts ? fidelity : Fidelity::kExact};
  }

  bool broken = false, drafts = false;
  mutable std::atomic<std::size_t> located = 0, reads = 0;

 private:
  GridLayout layout_;
  Projection projection_;
  std::vector<Raster<Pixel>> reductions_;
};

// Evenly spaced in degrees. Each cell is `at(its centre)`.
template <class At>
auto gridInDegrees(Bounds bounds, int width, int height, At at) {
  using Pixel = decltype(at(LatLon{}));
  const glm::dvec2 cell((bounds.east - bounds.west) / width,
                        (bounds.north - bounds.south) / height);
  Raster<Pixel> cells(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      cells.at(x, y) =
          at(latLon(bounds.north - (y + 0.5) * cell.y, bounds.west + (x + 0.5) * cell.x));
    }
  }
  const double cellMetres =
      111'320 * std::sqrt(cell.x * cell.y * std::cos(bounds.centre().lat.radians()));
  return std::make_shared<MemoryGrid<Pixel>>(
      std::move(cells),
      GridLayout{width, height, bounds, cellMetres, bounds.east - bounds.west == 360},
      [=](LatLon place) {
        const double middle = (bounds.west + bounds.east) / 2;
        const double lon = middle + std::remainder(place.lon.degrees - middle, 360);
        return glm::dvec2(lon - bounds.west, bounds.north - place.lat.degrees) / cell;
      });
}

template <class Pixel>
Layer<Pixel> layerOf(const std::shared_ptr<MemoryGrid<Pixel>>& grid, const std::string& name = "",
                     LevelRange levels = {}) {
  return {name, name.empty() ? "" : "© " + name,
          tilesOfGrid(std::shared_ptr<const Grid<Pixel>>(grid), {}), levels};
}

// Of a tile with its border.
inline LatLon placeOfTexel(const TileKey& key, int x, int y) {
  return placeInTile(key, (glm::dvec2(x, y) + (0.5 - kTileBorder)) / double{kTileSize});
}

template <class Pixel>
Pixel texelAt(const Raster<Pixel>& tile, const TileKey& key, LatLon place) {
  const glm::ivec2 texel(uvInTile(key, place) * double{kTileSize} + double{kTileBorder});
  return tile.at(texel.x, texel.y);
}

}  // namespace tellurion
