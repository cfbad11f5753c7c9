#include "io/rasters/raster_grid.h"

#include <glm/common.hpp>

namespace tellurion {
namespace {

// Interpolating the geoid linearly over this distance errs by about a millimetre.
constexpr double kGeoidStepMetres = 1000;

void lowerToSeaLevel(Raster<float>& heights, const Window& window, int reduction,
                     const Placement& placement, const ZeroLevel& zero) {
  const GridLayout& layout = placement.layout();
  const double cellsEach = std::ldexp(1.0, reduction);
  const int step =
      static_cast<int>(std::clamp(kGeoidStepMetres / (layout.cellMetres * cellsEach), 1.0, 64.0));
  // Aligned to the grid, so that a height does not depend on the window.
  const glm::ivec2 first(window.x / step, window.y / step);
  Raster<double> sea((window.x + window.width - 1) / step - first.x + 2,
                     (window.y + window.height - 1) / step - first.y + 2);
  std::vector<glm::dvec2> cells;
  for (int y = 0; y < sea.height; ++y) {
    for (int x = 0; x < sea.width; ++x) {
      cells.push_back((glm::dvec2((first + glm::ivec2(x, y)) * step) + 0.5) * cellsEach);
    }
  }
  const std::vector<LatLon> places = placement.placesOf(std::move(cells));
  std::transform(places.begin(), places.end(), sea.pixels.begin(), [&](LatLon place) {
    if (std::isnan(place.lat.degrees)) return 0.0;
    return zero({Latitude(std::clamp(place.lat.degrees, -90.0, 90.0)), place.lon});
  });

  for (int y = 0; y < window.height; ++y) {
    for (int x = 0; x < window.width; ++x) {
      const glm::ivec2 cell(window.x + x, window.y + y);
      const glm::ivec2 node = cell / step - first;
      const glm::dvec2 share = glm::dvec2(cell % step) / static_cast<double>(step);
      const auto along = [&](int row) {
        return glm::mix(sea.at(node.x, row), sea.at(node.x + 1, row), share.x);
      };
      heights.at(x, y) -= static_cast<float>(glm::mix(along(node.y), along(node.y + 1), share.y));
    }
  }
}

}  // namespace

template <class Pixel>
RasterGrid<Pixel>::RasterGrid(Placement placement, MosaicReader<Pixel> reader,
                              std::shared_ptr<BlockCache> cache, WarningSink warn, ZeroLevel zero)
    : placement_(std::move(placement)),
      reader_(std::move(reader)),
      pyramid_(reader_, std::move(cache), std::move(warn)),
      draft_(reader_),
      zero_(std::move(zero)) {}

template <class Pixel>
Result<GridWindow<Pixel>> RasterGrid<Pixel>::readStored(const Window& window, int reduction,
                                                        Fidelity fidelity,
                                                        const std::stop_token& stop) const {
  if (reduction == 0) {
    auto reading = reader_.read(window, 0);
    if (reading.fault) return tl::unexpected(*reading.fault);
    return GridWindow<Pixel>{std::move(reading.cells)};
  }
  if (fidelity == Fidelity::kDraft && !pyramid_.isQuick(window, reduction)) {
    return GridWindow<Pixel>{draft_.read(window, reduction), Fidelity::kDraft};
  }
  auto cells = pyramid_.read(window, reduction, stop);
  if (!cells) return failure(cells);
  return GridWindow<Pixel>{std::move(*cells)};
}

template <class Pixel>
Result<GridWindow<Pixel>> RasterGrid<Pixel>::read(Window window, int reduction, Fidelity fidelity,
                                                  const std::stop_token& stop) const {
  if (window.width < 1 || window.height < 1) return GridWindow<Pixel>{};
  auto read = readStored(window, reduction, fidelity, stop);
  if constexpr (std::is_same_v<Pixel, float>) {
    if (read && zero_) lowerToSeaLevel(read->cells, window, reduction, placement_, zero_);
  }
  return read;
}

template class RasterGrid<float>;
template class RasterGrid<Rgba>;

}  // namespace tellurion
