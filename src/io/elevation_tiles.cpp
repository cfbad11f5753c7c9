#include "io/elevation_tiles.h"

#include <algorithm>
#include <cmath>

#include "io/coverage.h"
#include "tiles/cell_map.h"

namespace tellurion {
namespace {

class TilesWithGaps final : public TileSource<float> {
 public:
  TilesWithGaps(std::shared_ptr<const TileSource<float>> tiles,
                std::shared_ptr<const HeightField> grid, Coverage coverage)
      : tiles_(std::move(tiles)), grid_(std::move(grid)), coverage_(std::move(coverage)) {}

  Bounds bounds() const override { return tiles_->bounds(); }
  double resolutionMetres() const override { return tiles_->resolutionMetres(); }
  bool refines(const TileKey& key) const override { return tiles_->refines(key); }

  Patch<float> read(const TileKey& key, Window area, Fidelity fidelity,
                    const std::stop_token& stop) const override {
    Patch<float> patch = tiles_->read(key, area, fidelity, stop);
    std::vector<float>& heights = patch.texels.pixels;
    if (std::ranges::none_of(heights, [](float height) { return std::isnan(height); }))
      return patch;
    const CellMap map =
        mapTexels(key, patch.area, [&](auto places, auto cells) { grid_->locate(places, cells); });
    for (std::size_t i = 0; i < heights.size(); ++i) {
      if (std::isnan(heights[i]) && !coverage_.contains(map.pixels[i])) heights[i] = kOutsideHeight;
    }
    // A negative share says that the rest of a texel is void. Beside a gap, it is outside.
    for (std::size_t i = 0; i < patch.shares.pixels.size(); ++i) {
      float& share = patch.shares.pixels[i];
      if (share < 0 && !coverage_.contains(map.pixels[i])) share = -share;
    }
    return patch;
  }

  Result<PointSample<float>> sample(LatLon place) const override {
    Result<PointSample<float>> sample = tiles_->sample(place);
    if (!sample || !std::isnan(sample->nearest)) return sample;
    glm::dvec2 cell;
    grid_->locate({&place, 1}, {&cell, 1});
    if (!coverage_.contains(cell)) sample->nearest = kOutsideHeight;
    return sample;
  }

 private:
  std::shared_ptr<const TileSource<float>> tiles_;
  std::shared_ptr<const HeightField> grid_;
  Coverage coverage_;
};

}  // namespace

std::shared_ptr<const TileSource<float>> elevationTilesOf(const RasterLayer& layer,
                                                          WarningSink warn) {
  auto tiles = tilesOfGrid(layer.heights, std::move(warn));
  Coverage coverage(layer.files);
  if (!coverage.hasGaps()) return tiles;
  return std::make_shared<TilesWithGaps>(std::move(tiles), layer.heights, std::move(coverage));
}

}  // namespace tellurion
