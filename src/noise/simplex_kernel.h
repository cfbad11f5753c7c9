// One octave at one point, after Gustavson, "Simplex noise demystified", 2005. A hash takes the
// place of his tables and there are no branches once it is unrolled, so that the compiler can run a
// loop of these in lanes.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace tellurion::noise {

// By the number of dimensions: (√(N+1) − 1) / N, (1 − 1/√(N+1)) / N, and what scales the greatest
// possible sum to just under 1.
inline constexpr std::array<float, 5> kSkew{0, 0, 0.36602540378F, 1.0F / 3, 0.30901699437F};
inline constexpr std::array<float, 5> kUnskew{0, 0, 0.21132486540F, 1.0F / 6, 0.13819660113F};
inline constexpr std::array<float, 5> kScale{0, 0, 91.6F, 76.8F, 62.7F};

inline constexpr std::array<std::uint32_t, 4> kAxisKeys{0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D,
                                                        0x27D4EB2F};

// What a corner adds at `offset` from it. Its gradient is ±1 on every axis but one. There it is 0,
// which points at the middle of a cube's edge, or in a plane ±tan 22.5°, which makes an octagon.
template <std::size_t N>
[[gnu::always_inline]] inline float cornerValue(std::uint32_t key,
                                                const std::array<float, N>& offset) {
  const std::uint32_t hash = (key ^ (key >> 15)) * 0x2C1B3C6DU;
  const std::uint32_t shortAxis = (((hash >> 12) & 0xFFFFU) * std::uint32_t{N}) >> 16;
  float slope = 0;
  float reach = 0.5F;  // Any further, and the noise would jump at the simplex's faces.
#pragma GCC unroll 4
  for (std::uint32_t axis = 0; axis < N; ++axis) {
    const auto along = std::bit_cast<float>(std::bit_cast<std::uint32_t>(offset[axis]) ^
                                            ((hash << axis) & 0x80000000U));
    const std::uint32_t isShort = 0U - std::uint32_t{axis == shortAxis};
    const auto shortened = N == 2 ? std::bit_cast<std::uint32_t>(along * 0.41421356F) : 0U;
    const auto term = std::bit_cast<float>((std::bit_cast<std::uint32_t>(along) & ~isShort) |
                                           (shortened & isShort));
    slope = axis == 0 ? term : slope + term;
    reach -= offset[axis] * offset[axis];
  }
  const auto bits = std::bit_cast<std::int32_t>(reach);
  reach = std::bit_cast<float>(bits & ~(bits >> 31));  // 0 if it was negative.
  reach *= reach;
  return reach * reach * slope;
}

template <std::size_t N>
[[gnu::always_inline]] inline float unscaledSimplex(std::uint32_t seed,
                                                    const std::array<float, N>& point) {
  float skew = point[0];
#pragma GCC unroll 4
  for (std::size_t axis = 1; axis < N; ++axis) skew += point[axis];
  skew *= kSkew[N];

  std::array<float, N> inCell;
  std::uint32_t key = seed;
  float unskew = 0;
#pragma GCC unroll 4
  for (std::size_t axis = 0; axis < N; ++axis) {
    const float skewed = point[axis] + skew;
    auto cell = static_cast<std::int32_t>(skewed);
    cell -= std::int32_t{skewed < static_cast<float>(cell)};
    inCell[axis] = skewed - static_cast<float>(cell);
    unskew = axis == 0 ? inCell[axis] : unskew + inCell[axis];
    key += static_cast<std::uint32_t>(cell) * kAxisKeys[axis];
  }
  unskew *= kUnskew[N];

  // The path through the corners steps along the axes in the order of their coordinates' sizes.
  std::array<std::int32_t, N> turn{};
#pragma GCC unroll 4
  for (std::size_t first = 0; first < N; ++first) {
#pragma GCC unroll 4
    for (std::size_t second = 0; second < N; ++second) {
      if (second <= first) continue;
      const std::int32_t later{inCell[first] < inCell[second]};
      turn[first] += later;
      turn[second] += 1 - later;
    }
  }

  float sum = 0;
#pragma GCC unroll 5
  for (std::int32_t corner = 0; corner <= std::int32_t{N}; ++corner) {
    const float shift = static_cast<float>(corner) * kUnskew[N] - unskew;
    std::array<float, N> offset;
    std::uint32_t cornerKey = key;
#pragma GCC unroll 4
    for (std::size_t axis = 0; axis < N; ++axis) {
      const bool last = corner == std::int32_t{N};
      const std::uint32_t stepped =
          corner == 0 ? 0U : 0U - std::uint32_t{last || turn[axis] < corner};
      cornerKey += kAxisKeys[axis] & stepped;
      offset[axis] =
          inCell[axis] + shift - std::bit_cast<float>(std::bit_cast<std::uint32_t>(1.0F) & stepped);
    }
    sum += cornerValue<N>(cornerKey, offset);
  }
  return sum;
}

}  // namespace tellurion::noise
