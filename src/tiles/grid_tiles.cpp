#include <glm/common.hpp>

#include <atomic>

#include "geo/tiling.h"
#include "tiles/cell_map.h"
#include "tiles/cell_window.h"
#include "tiles/tile_source.h"

namespace tellurion {
namespace {

// A grid narrower than this share of a texel is not worth reading.
constexpr double kSmallestExtent = 1.0 / 16;
// More would alias; half as many is what the next reduction gives.
constexpr double kMostCellsPerTexel = 1.5;

// Resamples one patch.
template <class Pixel>
class Resampler {
 public:
  Resampler(const Grid<Pixel>& grid, CellMap map, int reduction, Fidelity fidelity,
            const std::stop_token& stop, Patch<Pixel>& patch)
      : grid_(grid),
        shape_(grid.layout(), reduction),
        map_(std::move(map)),
        fidelity_(fidelity),
        stop_(stop),
        patch_(patch) {}

  // Fills what it can, and returns the first fault.
  Result<> fill(Window block) {
    const Window cells = cellsUnder(block);
    if (isEmpty(cells)) return {};
    // At a pole, or where the projection jumps, a few texels span most of the grid.
    if (1.0 * cells.width * cells.height > 16.0 * block.width * block.height + 65536) {
      return fillHalves(block);
    }
    const auto window = CellWindow<Pixel>::read(grid_, shape_, cells, fidelity_, stop_);
    if (!window) {
      if constexpr (kIsHeight<Pixel>) {
        forEachReached(block,
                       [&](int x, int y, glm::dvec2) { patch_.texels.at(x, y) = kVoidHeight; });
      }
      return failure(window);
    }
    if (window->fidelity() == Fidelity::kDraft) patch_.fidelity = Fidelity::kDraft;
    forEachReached(block, [&](int x, int y, glm::dvec2 position) {
      if (!window->cubic(position, patch_.texels.at(x, y))) setPartial(x, y, *window, position);
    });
    return {};
  }

 private:
  Result<> fillHalves(Window block) {
    Window first = block, second = block;
    if (block.width > block.height) {
      first.width /= 2;
      second.x += first.width;
      second.width -= first.width;
    } else {
      first.height /= 2;
      second.y += first.height;
      second.height -= first.height;
    }
    const Result<> firstResult = fill(first), secondResult = fill(second);
    return firstResult ? secondResult : firstResult;
  }

  // Positions in a grid that wraps are taken in the turn nearest to the block's middle.
  template <class Visit>
  void forEachReached(Window block, Visit visit) const {
    const ReducedGrid shape = shape_;
    const double middle =
        map_.at(block.x + block.width / 2, block.y + block.height / 2).x * shape.scale;
    for (int y = block.y; y < block.y + block.height; ++y) {
      const glm::dvec2* row = &map_.at(0, y);
      for (int x = block.x; x < block.x + block.width; ++x) {
        glm::dvec2 position = row[x] * shape.scale;
        if (!shape.reaches(position)) continue;
        if (shape.wraps && std::abs(position.x - middle) > shape.width / 2) {
          position.x -= shape.columns() * std::round((position.x - middle) / shape.width);
        }
        visit(x, y, position);
      }
    }
  }

  Window cellsUnder(Window block) const {
    glm::dvec2 low(HUGE_VAL), high(-HUGE_VAL);
    forEachReached(block, [&](int, int, glm::dvec2 position) {
      low = glm::min(low, position);
      high = glm::max(high, position);
    });
    return low.x <= high.x ? CellWindow<Pixel>::around(low, high) : Window{};
  }

  void setPartial(int x, int y, const CellWindow<Pixel>& window, glm::dvec2 position) {
    const Float4 blend = window.linear(position);
    patch_.texels.at(x, y) = Blender<Pixel>().pixelOf(blend);
    if constexpr (kIsHeight<Pixel>) {
      if (blend[3] >= 1) return;
      if (patch_.shares.empty()) patch_.shares = {map_.width, map_.height, 1.0F};
      const bool isVoid = blend[3] < 0.5F * shape_.share(position);
      patch_.shares.at(x, y) = isVoid ? -blend[3] : blend[3];
    }
  }

  const Grid<Pixel>& grid_;
  ReducedGrid shape_;
  CellMap map_;
  Fidelity fidelity_;
  const std::stop_token& stop_;
  Patch<Pixel>& patch_;
};

template <class Pixel>
class GridTiles final : public TileSource<Pixel> {
 public:
  GridTiles(std::shared_ptr<const Grid<Pixel>> grid, WarningSink warn)
      : grid_(std::move(grid)), warn_(std::move(warn)) {}

  Bounds bounds() const override { return grid_->layout().bounds; }
  double resolutionMetres() const override { return grid_->layout().cellMetres; }

  bool refines(const TileKey& key) const override {
    return texelMetres(key.parent()) > 1.001 * resolutionMetres() &&
           bounds().intersects(boundsAround(key, kEdgeTexels));
  }

  Patch<Pixel> read(const TileKey& key, Window area, Fidelity fidelity,
                    const std::stop_token& stop) const override {
    const double texel = texelMetres(key);
    if (extentMetres(bounds()) < kSmallestExtent * texel) return {};
    // Far from its data a projection may fail, or fold back onto it.
    area = texelsWithin(grown(bounds(), std::max(texel, resolutionMetres())), key, area);
    if (isEmpty(area)) return {};

    CellMap map =
        mapTexels(key, area, [&](auto places, auto cells) { grid_->locate(places, cells); });
    const double measured = cellsPerTexel(map);
    const double scale = measured > 0 ? measured : texel / resolutionMetres();
    const double reduction =
        std::clamp(std::ceil(std::log2(scale / kMostCellsPerTexel)), 0.0, 30.0);

    Patch<Pixel> patch{.area = area,
                       .texels = {area.width, area.height, kOutsidePixel<Pixel>},
                       .cellMetres = resolutionMetres()};
    const Result<> filled =
        Resampler<Pixel>(*grid_, std::move(map), static_cast<int>(reduction), fidelity, stop, patch)
            .fill({0, 0, area.width, area.height});
    if (!filled && filled.error().kind != ErrorKind::kCancelled && !warned_.exchange(true) &&
        warn_) {
      warn_(filled.error().message);
    }
    return patch;
  }

  Result<PointSample<Pixel>> sample(LatLon place) const override {
    PointSample<Pixel> sample{.nearest = kOutsidePixel<Pixel>, .cellMetres = resolutionMetres()};
    if (!grown(bounds(), resolutionMetres()).contains(place)) return sample;
    glm::dvec2 position;
    grid_->locate({&place, 1}, {&position, 1});
    const ReducedGrid shape(grid_->layout(), 0);
    if (!shape.reaches(position)) return sample;

    const glm::ivec2 corner(glm::floor(position - 0.5));
    const auto window = CellWindow<Pixel>::read(*grid_, shape, {corner.x - 1, corner.y - 1, 4, 4},
                                                Fidelity::kExact, {});
    if (!window) return failure(window);
    const Float4 blend = window->linear(position);
    sample.value = Blender<Pixel>().pixelOf(blend);
    sample.share = blend[3];
    // A place on the very edge is inside, whichever way its position was rounded.
    const glm::dvec2 beyond = glm::max(-position, position - glm::dvec2(shape.width, shape.height));
    if (std::max(shape.wraps ? 0 : beyond.x, beyond.y) < 1e-6) {
      sample.nearest = window->nearest(position);
    }
    return sample;
  }

 private:
  std::shared_ptr<const Grid<Pixel>> grid_;
  WarningSink warn_;
  mutable std::atomic<bool> warned_ = false;
};

}  // namespace

std::shared_ptr<const TileSource<float>> tilesOfGrid(std::shared_ptr<const Grid<float>> grid,
                                                     WarningSink warn) {
  return std::make_shared<GridTiles<float>>(std::move(grid), std::move(warn));
}

std::shared_ptr<const TileSource<Rgba>> tilesOfGrid(std::shared_ptr<const Grid<Rgba>> grid,
                                                    WarningSink warn) {
  return std::make_shared<GridTiles<Rgba>>(std::move(grid), std::move(warn));
}

}  // namespace tellurion
