#include <glm/common.hpp>

#include <atomic>
#include <bit>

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
  Resampler(const Grid<Pixel>& grid, int reduction, Fidelity fidelity, const std::stop_token& stop,
            Patch<Pixel>& patch)
      : grid_(grid),
        shape_(grid.layout(), reduction),
        fidelity_(fidelity),
        stop_(stop),
        patch_(patch) {}

  // Fills what it can, and returns the first fault.
  Result<> fill(std::vector<MapPiece> pieces) {
    for (MapPiece& piece : pieces) {
      for (glm::dvec2* term : {&piece.start, &piece.across, &piece.down, &piece.twist}) {
        *term *= shape_.scale;
      }
    }
    std::erase_if(pieces, [&](const MapPiece& piece) { return isEmpty(cellsUnder({&piece, 1})); });
    return pieces.empty() ? Result<>() : fillPieces(pieces);
  }

 private:
  Result<> fillPieces(std::span<MapPiece> pieces) {
    if (shape_.wraps) bringTogether(pieces);
    const Window cells = cellsUnder(pieces);
    double texels = 0;
    for (const MapPiece& piece : pieces) texels += piece.texels.width * piece.texels.height;
    // At a pole, or where the projection jumps, a few texels span most of the grid.
    if (pieces.size() > 1 && 1.0 * cells.width * cells.height > 16 * texels + 65536) {
      return fillHalves(pieces, cells.width > cells.height ? 0 : 1);
    }
    const auto window = CellWindow<Pixel>::read(grid_, shape_, cells, fidelity_, stop_);
    if (window && window->fidelity() == Fidelity::kDraft) patch_.fidelity = Fidelity::kDraft;
    const CellWindow<Pixel>* known = window && !window->isBlank() ? &*window : nullptr;
    for (const MapPiece& piece : pieces) fillPiece(piece, known);
    if (!window) return failure(window);
    return {};
  }

  Result<> fillHalves(std::span<MapPiece> pieces, int axis) {
    const std::size_t half = pieces.size() / 2;
    std::ranges::nth_element(pieces, pieces.begin() + half, {},
                             [axis](const MapPiece& piece) { return piece.start[axis]; });
    const Result<> first = fillPieces(pieces.first(half)),
                   second = fillPieces(pieces.subspan(half));
    return first ? second : first;
  }

  // Without cells, heights are void.
  void fillPiece(const MapPiece& piece, const CellWindow<Pixel>* window) {
    const auto [left, top, width, height] = piece.texels;
    for (int y = 0; y < height; ++y) {
      Pixel* row = &patch_.texels.at(left, top + y);
      std::uint32_t unset = window != nullptr
                                ? window->cubic(piece.rowStart(y), piece.rowStep(y), width, row)
                                : ~0U >> (kLongestRun - width);
      for (; unset != 0; unset &= unset - 1) {
        const int x = std::countr_zero(unset);
        const glm::dvec2 position = piece.at(x, y);
        if (!shape_.reaches(position)) continue;
        if (window != nullptr) {
          setPartial(left + x, top + y, *window, position);
        } else if constexpr (kIsHeight<Pixel>) {
          row[x] = kVoidHeight;
        }
      }
    }
  }

  // In a grid that wraps, positions are taken in the turn nearest to the middle piece.
  void bringTogether(std::span<MapPiece> pieces) const {
    const double middle = pieces[pieces.size() / 2].start.x;
    for (MapPiece& piece : pieces) {
      piece.start.x -= shape_.columns() * std::round((piece.start.x - middle) / shape_.width);
    }
  }

  // Interpolated positions are at their extremes in the corners.
  Window cellsUnder(std::span<const MapPiece> pieces) const {
    glm::dvec2 low(HUGE_VAL), high(-HUGE_VAL);
    for (const MapPiece& piece : pieces) {
      for (int corner = 0; corner < 4; ++corner) {
        const glm::dvec2 position =
            piece.at(corner % 2 * (piece.texels.width - 1), corner / 2 * (piece.texels.height - 1));
        low = glm::min(low, position);
        high = glm::max(high, position);
      }
    }
    const double sideways = shape_.wraps ? HUGE_VAL : 0.5;
    low = glm::max(low, {-sideways, -0.5});
    high = glm::min(high, {shape_.width + sideways, shape_.height + 0.5});
    return low.x <= high.x && low.y <= high.y ? CellWindow<Pixel>::around(low, high) : Window{};
  }

  void setPartial(int x, int y, const CellWindow<Pixel>& window, glm::dvec2 position) {
    const Float4 blend = window.linear(position);
    patch_.texels.at(x, y) = Blender<Pixel>().pixelOf(blend);
    if constexpr (kIsHeight<Pixel>) {
      if (blend[3] >= 1) return;
      if (patch_.shares.empty()) patch_.shares = {patch_.area.width, patch_.area.height, 1.0F};
      const bool isVoid = blend[3] < 0.5F * shape_.share(position);
      patch_.shares.at(x, y) = isVoid ? -blend[3] : blend[3];
    }
  }

  const Grid<Pixel>& grid_;
  ReducedGrid shape_;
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

    std::vector<MapPiece> pieces =
        mapPieces(key, area, [&](auto places, auto cells) { grid_->locate(places, cells); });
    const double measured = cellsPerTexel(pieces);
    const double scale = measured > 0 ? measured : texel / resolutionMetres();
    const double reduction =
        std::clamp(std::ceil(std::log2(scale / kMostCellsPerTexel)), 0.0, 30.0);

    Patch<Pixel> patch{.area = area,
                       .texels = {area.width, area.height, kOutsidePixel<Pixel>},
                       .cellMetres = resolutionMetres()};
    const Result<> filled =
        Resampler<Pixel>(*grid_, static_cast<int>(reduction), fidelity, stop, patch)
            .fill(std::move(pieces));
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
