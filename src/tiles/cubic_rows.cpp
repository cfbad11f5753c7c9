#include "tiles/cubic_rows.h"

#include <bit>
#include <cstring>

#include "base/vectorised.h"
#include "tiles/cubic.h"

namespace tellurion {
namespace {

template <class Value>
using PerTexel = std::array<Value, kLongestRun>;

struct Positions {
  PerTexel<int> corner;  // The index of the first of the 4 × 4 cells.
  PerTexel<float> right, down;
};

template <class Pixel>
[[gnu::always_inline]] inline void locate(const Raster<Pixel>& cells, TexelRun run, Positions& at) {
  const int width = cells.width, height = cells.height;
  const auto lastX = static_cast<float>(width - 2), lastY = static_cast<float>(height - 2);
  for (int i = 0; i < kLongestRun; ++i) {
    const glm::vec2 place = run.first + run.step * static_cast<float>(i);
    const float x = lesser(greater(place.x, 1.0F), lastX),
                y = lesser(greater(place.y, 1.0F), lastY);
    const int column = lesser(static_cast<int>(x), width - 3),
              row = lesser(static_cast<int>(y), height - 3);
    at.corner[i] = (row - 1) * width + column - 1;
    at.right[i] = x - static_cast<float>(column);
    at.down[i] = y - static_cast<float>(row);
  }
}

// Colours are interpolated as they are encoded, in 16-bit lanes: weights add up to 64, and
// positions are rounded to 1/64 of a cell.
constexpr int kWeightBits = 6, kPhases = 1 << kWeightBits;
using Byte16 = std::uint8_t __attribute__((vector_size(16)));
using Short8 = std::int16_t __attribute__((vector_size(16)));
using Word8 = std::uint16_t __attribute__((vector_size(16)));
using Int4 = std::uint32_t __attribute__((vector_size(16)));

struct PhaseWeights {
  std::array<Short8, 4> rows;  // Each fills a vector.
  Short8 columns;              // Each twice, for the two channels of a pixel that a vector holds.
};

std::array<PhaseWeights, kPhases + 1> makeWeights() {
  std::array<PhaseWeights, kPhases + 1> table{};
  for (int phase = 0; phase <= kPhases; ++phase) {
    const Float4 exact = catmullRomWeights(static_cast<float>(phase) / kPhases) * kPhases;
    // The inner two follow from the outer, so that flat colours and even slopes stay exact.
    const long first = std::lround(exact[0]), last = std::lround(exact[3]);
    const long third = phase + first - 2 * last;
    const std::array weights{first, kPhases - first - third - last, third, last};
    for (int i = 0; i < 4; ++i) {
      const auto weight = static_cast<std::int16_t>(weights[i]);
      table[phase].rows[i] = Short8{} + weight;
      table[phase].columns[2 * i] = table[phase].columns[2 * i + 1] = weight;
    }
  }
  return table;
}

template <class To, class From>
[[gnu::always_inline]] inline To as(From from) {
  return std::bit_cast<To>(from);
}

[[gnu::always_inline]] inline Short8 rounded(Short8 weighted) {
  return (weighted + kPhases / 2) >> kWeightBits;
}

}  // namespace

[[gnu::flatten]] TELLURION_VECTORISED std::uint32_t interpolateRun(const Raster<float>& cells,
                                                                   const TexelRun& run,
                                                                   float* texels) {
  Positions at;
  locate(cells, run, at);
  using Columns = std::array<float, std::size_t{4} * kLongestRun>;
  std::array<Columns, 4> rows;
  Columns down, columns;
  for (std::size_t i = 0; i < kLongestRun; ++i) {
    const float* corner = &cells.pixels[at.corner[i]];
    for (std::ptrdiff_t j = 0; j < 4; ++j)
      std::memcpy(&rows[j][4 * i], corner + j * cells.width, 16);
    std::fill_n(&down[4 * i], 4, at.down[i]);
  }
  // The limits on the tangents can hide a NaN at either end, so it is carried separately.
  const auto cubic = [](float before, float from, float to, float after, float t) {
    return monotoneCubic(before, from, to, after, t) + 0 * (before + after);
  };
  for (std::size_t i = 0; i < columns.size(); ++i) {
    columns[i] = cubic(rows[0][i], rows[1][i], rows[2][i], rows[3][i], down[i]);
  }
  PerTexel<float> heights;
  std::uint32_t unknown = 0;
  for (std::size_t i = 0; i < kLongestRun; ++i) {
    const float* four = &columns[4 * i];
    heights[i] = cubic(four[0], four[1], four[2], four[3], at.right[i]);
    unknown |= isKnown(heights[i]) ? 0 : 1;
  }
  if (unknown == 0) {
    std::copy_n(heights.begin(), run.count, texels);
    return 0;
  }
  std::uint32_t unset = 0;
  for (int i = 0; i < run.count; ++i) {
    if (isKnown(heights[i])) {
      texels[i] = heights[i];
    } else {
      unset |= 1U << i;
    }
  }
  return unset;
}

[[gnu::flatten]] TELLURION_VECTORISED std::uint32_t interpolateRun(const Image& cells,
                                                                   const TexelRun& run,
                                                                   Rgba* texels) {
  static const auto kWeights = makeWeights();
  Positions at;
  locate(cells, run, at);
  PerTexel<int> right, down;
  for (int i = 0; i < kLongestRun; ++i) {
    right[i] = (static_cast<int>(at.right[i] * 2 * kPhases) + 1) >> 1;
    down[i] = (static_cast<int>(at.down[i] * 2 * kPhases) + 1) >> 1;
  }
  const Rgba* pixels = cells.pixels.data();
  const std::ptrdiff_t stride = cells.width;
  std::uint32_t unset = 0;
  for (int i = 0, count = run.count; i < count; ++i) {
    std::array<Word8, 4> rows;
    Short8 even{}, odd{};  // Red and blue; green and alpha.
    for (int j = 0; j < 4; ++j) {
      std::memcpy(&rows[j], pixels + at.corner[i] + j * stride, sizeof(Word8));
      even += as<Short8>(rows[j] & 255) * kWeights[down[i]].rows[j];
      odd += as<Short8>(rows[j] >> 8) * kWeights[down[i]].rows[j];
    }
    const auto common = as<std::array<std::uint64_t, 2>>(rows[0] & rows[1] & rows[2] & rows[3]);
    if ((~(common[0] & common[1]) & 0xff000000ff000000) != 0) {
      unset |= 1U << i;
      continue;
    }
    even = rounded(even) * kWeights[right[i]].columns;
    odd = rounded(odd) * kWeights[right[i]].columns;
    const Short8 pairs = __builtin_shufflevector(even, odd, 0, 8, 1, 9, 2, 10, 3, 11) +
                         __builtin_shufflevector(even, odd, 4, 12, 5, 13, 6, 14, 7, 15);
    const Short8 sum =
        rounded(pairs + __builtin_shufflevector(pairs, pairs, 4, 5, 6, 7, 0, 1, 2, 3));
    const auto wide = as<Byte16>(lesser(greater(sum, Short8{}), Short8{} + 255));
    Byte16 colour =
        __builtin_shufflevector(wide, wide, 0, 2, 4, 6, 0, 2, 4, 6, 0, 2, 4, 6, 0, 2, 4, 6);

    // The nearest cells are the middle two of the middle rows.
    const auto swapped = [](Byte16 four) {
      return as<Byte16>(__builtin_shufflevector(as<Int4>(four), as<Int4>(four), 0, 2, 1, 3));
    };
    const Byte16 low = lesser(as<Byte16>(rows[1]), as<Byte16>(rows[2]));
    const Byte16 high = greater(as<Byte16>(rows[1]), as<Byte16>(rows[2]));
    colour = lesser(greater(colour, lesser(low, swapped(low))), greater(high, swapped(high)));
    texels[i] = as<Rgba>(as<Int4>(colour)[1]);
  }
  return unset;
}

}  // namespace tellurion
