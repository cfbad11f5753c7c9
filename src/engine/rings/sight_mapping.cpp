#include "engine/rings/sight_mapping.h"

#include <glm/glm.hpp>

#include <bit>

#include "base/vectorised.h"
#include "geo/ellipsoid.h"

namespace tellurion {
namespace {

using Texel = SightMap::Texel;

constexpr double kEndless = 1e30;
constexpr unsigned kSmallestMipSide = 8;

// From a place to the cells of a field's window: the inverse of its frame.
class CellFinder {
 public:
  explicit CellFinder(const PlacedField& field)
      : frame_(field.frame),
        on_(field.on),
        origin_(on_.toEcef({field.field.site, {}})),
        axes_(ecefFromLocal(field.field.site)),
        site_(frame_.siteCell() - glm::dvec2(field.window.x, field.window.y)),
        cellsFromMetres_(glm::inverse(slopesAt({0, 0}))),
        fittedMetres_(1.1 * field.field.outerMetres) {}

  glm::dvec2 operator()(LatLon place) const {
    constexpr int kMostSteps = 6;
    const glm::dvec2 onPlane((on_.toEcef({place, {}}) - origin_) * axes_);
    // The frame's polynomial runs wild far outside the field, so there the map goes on straight.
    const glm::dvec2 within =
        onPlane * (fittedMetres_ / std::max(glm::length(onPlane), fittedMetres_));
    glm::dvec2 offset = cellsFromMetres_ * within;
    for (int i = 0; i < kMostSteps; ++i) {
      const glm::dvec2 step = glm::inverse(slopesAt(offset)) * (within - frame_.at(offset));
      offset += step;
      if (glm::length(step) < 0.01) break;
    }
    return site_ + offset + cellsFromMetres_ * (onPlane - within);
  }

 private:
  glm::dmat2 slopesAt(glm::dvec2 offset) const {
    return {frame_.lineAt(1, offset.y).slopeAt(offset.x),
            frame_.lineAt(0, offset.x).slopeAt(offset.y)};
  }

  LocalFrame frame_;
  Ellipsoid on_;
  Ecef origin_;
  glm::dmat3 axes_;
  glm::dvec2 site_;
  glm::dmat2 cellsFromMetres_;
  double fittedMetres_;
};

// Returns the union of the texels' bits.
TELLURION_VECTORISED Texel paintRow(const Verdict* __restrict verdicts,
                                    const Verdict* __restrict inField, int count,
                                    Texel* __restrict texels) {
  Texel all = 0;
  for (int x = 0; x < count; ++x) {
    texels[x] = static_cast<Texel>(
        int{verdicts[x] == Verdict::kVisible} * SightMap::kVisible |
        int{verdicts[x] == Verdict::kHidden} * SightMap::kHidden |
        (int{verdicts[x] == Verdict::kUnknown} & int{inField[x] == Verdict::kHidden}) *
            SightMap::kUnknown);
    all |= texels[x];
  }
  return all;
}

// The middle share moves to the upper half of a word, which leaves each room for a sum of four.
TELLURION_VECTORISED void halveRows(const Texel* __restrict top, const Texel* __restrict bottom,
                                    int count, Texel* __restrict halves) {
  constexpr std::uint32_t kSpread = 0x07e0f81f, kRounding = 0x00401002;
  const auto spread = [](std::uint32_t texel) { return (texel | texel << 16) & kSpread; };
  for (std::ptrdiff_t x = 0; x < count; ++x) {
    const std::uint32_t sum = spread(top[2 * x]) + spread(top[2 * x + 1]) + spread(bottom[2 * x]) +
                              spread(bottom[2 * x + 1]) + kRounding;
    const std::uint32_t mean = sum >> 2 & kSpread;
    halves[x] = static_cast<Texel>(mean | mean >> 16);
  }
}

Raster<Texel> halved(const Raster<Texel>& whole) {
  Raster<Texel> half(whole.width / 2, whole.height / 2);
  for (int y = 0; y < half.height; ++y)
    halveRows(whole.row(2 * y).data(), whole.row(2 * y + 1).data(), half.width, half.row(y).data());
  return half;
}

glm::ivec2 sizeAfter(glm::ivec2 cells, int halvings) {
  return (glm::max(cells, 1) + ((1 << halvings) - 1)) >> halvings;
}

}  // namespace

int halvingsToFit(glm::ivec2 cells, std::size_t mostTexels) {
  for (int halvings = 0;; ++halvings) {
    const glm::ivec2 size = sizeAfter(cells, halvings);
    if (std::max(size.x, size.y) <= SightMap::kMaxSide &&
        cellCount({0, 0, size.x, size.y}) <= std::max<std::size_t>(mostTexels, 1)) {
      return halvings;
    }
  }
}

MappedSight sightMapOf(const Viewshed& viewshed, const PlacedField& field, Window extent,
                       int halvings) {
  const Window& window = viewshed.window;
  // Padded so that every level is exactly half of the last, and so lies exactly on it.
  const glm::ivec2 least = sizeAfter({window.width, window.height}, halvings);
  const int mips = std::countr_zero(std::bit_floor(
      std::max(static_cast<unsigned>(std::max(least.x, least.y)) / kSmallestMipSide, 1U)));
  const glm::ivec2 size = sizeAfter(least, mips) << mips;

  auto map = std::make_shared<SightMap>();
  Raster<Texel>& first = map->levels.emplace_back(size.x, size.y);
  const std::vector<float> level(window.width, 0);
  std::vector<Verdict> inField(window.width);
  Texel all = 0;
  const auto paint = [&](int y, Texel* texels) {
    markField(field, y, level.data(), inField);
    all |= paintRow(viewshed.cells.row(y).data(), inField.data(), window.width, texels);
  };
  for (int y = 0; y < least.y && y << halvings < window.height; ++y) {
    if (halvings == 0) {
      paint(y, first.row(y).data());
      continue;
    }
    Raster<Texel> band(size.x << halvings, 1 << halvings);
    for (int row = 0; row < std::min(band.height, window.height - (y << halvings)); ++row)
      paint((y << halvings) + row, band.row(row).data());
    while (band.height > 1) band = halved(band);
    std::ranges::copy(band.pixels, first.row(y).begin());
  }
  for (int mip = 0; mip < mips; ++mip) map->levels.push_back(halved(map->levels.back()));

  const double scale = std::ldexp(1, -halvings);
  map->texelAt = [scale, cellAt = CellFinder(field)](LatLon place) {
    return cellAt(place) * scale;
  };
  // Only where the ground ends. Past the other sides lies what a ring that has moved on since has
  // yet to look at, and that is left clear.
  const bool cutRight = window.x + window.width == extent.x + extent.width;
  const bool cutBelow = window.y + window.height == extent.y + extent.height;
  map->knownFrom = {window.x == extent.x ? 0 : -kEndless, window.y == extent.y ? 0 : -kEndless};
  map->knownTo = {cutRight ? window.width * scale : kEndless,
                  cutBelow ? window.height * scale : kEndless};
  const bool cut = cutRight || cutBelow || window.x == extent.x || window.y == extent.y;
  return {std::move(map), cut || (all & SightMap::kUnknown) != 0};
}

std::shared_ptr<const SightMap> unknownSightMap() {
  static const auto kMap =
      std::make_shared<const SightMap>(SightMap{.levels = {Raster<Texel>(1, 1)},
                                                .texelAt = [](LatLon) { return glm::dvec2(0); },
                                                .knownFrom = glm::dvec2(kEndless)});
  return kMap;
}

}  // namespace tellurion
