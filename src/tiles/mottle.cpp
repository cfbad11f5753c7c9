#include "tiles/mottle.h"

#include <glm/vec2.hpp>

#include <cmath>
#include <vector>

#include "tiles/tile.h"

namespace tellurion {
namespace {

// An octave has one random value for each texel of its level.
constexpr int kFirstOctave = 6, kLastOctave = 15;
constexpr float kFirstAmplitude = 0.4F, kPersistence = 0.95F;

// From -1 to 1, by the finaliser of SplitMix64.
float randomAt(int octave, std::int64_t x, std::int64_t y) {
  const std::int64_t around = std::int64_t{kTileSize} << octave;
  auto bits = static_cast<std::uint64_t>((x & (around - 1)) + (y + around) * 2 * around);
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return static_cast<float>(static_cast<std::int32_t>(bits >> 32)) / 2147483648.0F;
}

// The sum of the octaves up to `level`, at its texels. Each level is its parent's, magnified, plus
// its own octave; magnifying over and over rounds the random values into quadratic B-splines.
Raster<float> octavesAt(int level, std::int64_t left, std::int64_t top, int size, int lastOctave) {
  Raster<float> sum(size, size);
  if (level > kFirstOctave) {
    const Raster<float> coarse =
        octavesAt(level - 1, (left >> 1) - 1, (top >> 1) - 1, size / 2 + 3, lastOctave);
    std::vector<float> row(coarse.width);
    for (int y = 0; y < size; ++y) {
      const int down = static_cast<int>(top & 1) + 2 + y;
      for (int x = 0; x < coarse.width; ++x) {
        row[x] = 0.75F * coarse.at(x, down / 2) + 0.25F * coarse.at(x, down / 2 + down % 2 * 2 - 1);
      }
      for (int x = 0; x < size; ++x) {
        const unsigned across = static_cast<unsigned>(left & 1) + 2 + x;
        sum.at(x, y) = 0.75F * row[across / 2] + 0.25F * row[across / 2 + across % 2 * 2 - 1];
      }
    }
  }
  if (level >= kFirstOctave && level <= lastOctave) {
    const auto amplitude =
        static_cast<float>(kFirstAmplitude * std::pow(kPersistence, level - kFirstOctave));
    for (int y = 0; y < size; ++y) {
      for (int x = 0; x < size; ++x) sum.at(x, y) += amplitude * randomAt(level, left + x, top + y);
    }
  }
  return sum;
}

}  // namespace

Raster<float> mottleOf(const TileKey& key) {
  const int level = static_cast<int>(key.level);
  return octavesAt(level, std::int64_t{key.x} * kTileSize - kTileBorder,
                   std::int64_t{key.y} * kTileSize - kTileBorder, kTileSpan,
                   std::min(level - 1, kLastOctave));
}

}  // namespace tellurion
