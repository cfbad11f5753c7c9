#include "terrain/height_tile.h"

#include <limits>

#include "tiles/water/water_finder.h"

namespace tellurion {
namespace {

constexpr HeightRange kNoRange{std::numeric_limits<float>::max(),
                               std::numeric_limits<float>::lowest()};

HeightRange seaLevelOver(const TileKey& key, const Geoid& geoid) {
  constexpr int kCells = 4;
  HeightRange range = kNoRange;
  for (int row = 0; row <= kCells; ++row) {
    for (int column = 0; column <= kCells; ++column) {
      const auto metres = static_cast<float>(
          geoid.seaLevel(placeInTile(key, glm::dvec2(column, row) / double{kCells})).metres);
      range = range.with({metres, metres});
    }
  }
  // It may swell further between the samples.
  const float slack = (range.high - range.low) / 2 + 0.1F;
  return {range.low - slack, range.high + slack};
}

bool anyHas(const Raster<std::uint8_t>& flags, std::uint8_t flag) {
  std::uint8_t seen = 0;
  for (const std::uint8_t texel : flags.pixels) seen |= texel;
  return (seen & flag) != 0;
}

// The same surface at every second corner between texels, and one beyond to interpolate towards.
HeightGrid atChildGridPoints(const Raster<float>& texels) {
  constexpr int kCells = kTileSize / 2;
  HeightGrid grid{{kCells + 2, kCells + 2}, 0, kCells};
  for (int y = 0; y < grid.samples.height; ++y) {
    const float* top = &texels.at(kTileBorder - 1, kTileBorder - 1 + 2 * y);
    const float* bottom = top + kTileSpan;
    float* out = &grid.samples.at(0, y);
    for (std::ptrdiff_t x = 0; x < kCells + 2; ++x) {
      out[x] = ((top[2 * x] + top[2 * x + 1]) + (bottom[2 * x] + bottom[2 * x + 1])) / 4;
    }
  }
  return grid;
}

}  // namespace

ElevationTile withSeaRaised(ElevationTile tile) {
  std::ranges::transform(
      tile.heights.pixels, tile.flags.pixels, tile.heights.pixels.begin(),
      [](float height, std::uint8_t flags) { return flags & kSea ? 0 : height; });
  return tile;
}

HeightTile::HeightTile(const TileKey& key, ElevationTile tile, const Geoid& geoid, TileWater water)
    : key_(key),
      detail_(tile.detail),
      grid_{std::move(tile.heights), kTileBorder - 0.5, kTileSize},
      seaLevel_(seaLevelOver(key, geoid)),
      water_(std::move(water)) {
  if (water_.tile) {
    // Waves are never higher than the water is deep.
    constexpr float kHighestCrest = 15;
    seaLevel_.low -= water_.tile->deepest;
    if (water_.tile->holdsSea) seaLevel_.high += std::min(water_.tile->deepest, kHighestCrest);
  }
  if (anyHas(tile.flags, kUnknownGround)) flags_ = std::move(tile.flags);
  measureRanges();
  if (std::ranges::count(detail_.finer, true) == 4) grid_ = atChildGridPoints(grid_.samples);
}

void HeightTile::measureRanges() {
  for (std::uint32_t depth = 0; depth <= kRangeLevels; ++depth) {
    ranges_[depth] = {1 << depth, 1 << depth, kNoRange};
  }
  // Whole rows first, which vectorises.
  constexpr int kBlocks = 1 << kRangeLevels;
  constexpr int kBlock = kTileSize / kBlocks;
  for (int y = 0; y < kBlocks; ++y) {
    std::array<float, kTileSpan> low;
    std::array<float, kTileSpan> high;
    low.fill(kNoRange.low);
    high.fill(kNoRange.high);
    for (int row = -1; row <= kBlock; ++row) {
      const float* texels = &grid_.samples.at(0, kTileBorder + y * kBlock + row);
      for (int i = 0; i < kTileSpan; ++i) {
        low[i] = texels[i] < low[i] ? texels[i] : low[i];
        high[i] = texels[i] > high[i] ? texels[i] : high[i];
      }
    }
    for (int x = 0; x < kBlocks; ++x) {
      HeightRange block = kNoRange;
      for (int column = -1; column <= kBlock; ++column) {
        const int i = kTileBorder + x * kBlock + column;
        block = block.with({low[i], high[i]});
      }
      for (std::uint32_t up = 0; up <= kRangeLevels; ++up) {
        HeightRange& range = ranges_[kRangeLevels - up].at(x >> up, y >> up);
        range = range.with(block);
      }
    }
  }
}

bool HeightTile::knownAt(glm::dvec2 uv) const {
  const glm::ivec2 texel(uv * double{kTileSize} + double{kTileBorder});
  return flags_.empty() || (flags_.at(texel.x, texel.y) & kUnknownGround) == 0;
}

HeightRange HeightTile::rangeOver(const TileKey& part) const {
  const std::uint32_t depth = part.level - key_.level;
  const std::uint32_t x = part.x - (key_.x << depth);
  const std::uint32_t y = part.y - (key_.y << depth);
  if (depth > kRangeLevels) return scan(depth, x, y);
  return ranges_[depth].at(static_cast<int>(x), static_cast<int>(y));
}

HeightRange HeightTile::scan(std::uint32_t depth, std::uint32_t x, std::uint32_t y) const {
  // A bilinear surface has its extremes at the corners of its pieces. Pieces end on multiples of
  // half a texel.
  const double size = std::ldexp(1.0, -static_cast<int>(depth));
  const double step = std::min(size, 0.5 / kTileSize);
  const int steps = static_cast<int>(size / step);
  HeightRange range = kNoRange;
  for (int row = 0; row <= steps; ++row) {
    for (int column = 0; column <= steps; ++column) {
      const float height = heightAt(glm::dvec2(x, y) * size + glm::dvec2(column, row) * step);
      range = range.with({height, height});
    }
  }
  return range;
}

}  // namespace tellurion
