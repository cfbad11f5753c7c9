// One octave at one point, after Gustavson, "Simplex noise demystified", 2005. A hash takes the
// place of his tables and there are no branches once it is unrolled, so that the compiler can run a
// loop of these in lanes.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace tellurion::noise {

// By the number of dimensions: (√(N+1) − 1) / N, (1 − 1/√(N+1)) / N, and what scales the greatest
// possible sum to just under 1.
inline constexpr std::array<float, 5> kSkew{0, 0, 0.36602540378F, 1.0F / 3, 0.30901699437F};
inline constexpr std::array<float, 5> kUnskew{0, 0, 0.21132486540F, 1.0F / 6, 0.13819660113F};
inline constexpr std::array<float, 5> kScale{0, 0, 70.1F, 62.1F, 54.2F};

inline constexpr std::array<std::uint32_t, 4> kAxisKeys{0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D,
                                                        0x27D4EB2F};

// What a corner adds at `offset` from it, times kCornerGain. Its gradient lies anywhere in a cube.
inline constexpr float kCornerGain = 0x1p35F;

template <std::size_t N>
[[gnu::always_inline]] inline float cornerValue(std::uint32_t key,
                                                const std::array<float, N>& offset) {
  const std::uint32_t hash = (key ^ (key >> 15)) * 0x2C1B3C6DU;
  float slope = 0;
  float reach = 0.5F;  // Any further, and the noise would jump at the simplex's faces.
#pragma GCC unroll 4
  for (std::size_t axis = 0; axis < N; ++axis) {
    const auto gradient = static_cast<float>(static_cast<std::int32_t>(hash << (7 * axis)));
    slope = axis == 0 ? gradient * offset[axis] : slope + gradient * offset[axis];
    reach -= offset[axis] * offset[axis];
  }
  reach += std::abs(reach);  // Twice its positive part.
  reach *= reach;
  return reach * reach * slope;
}

// SSE2 cannot round, but a sum this large has no fraction. A whole number may give the one below.
[[gnu::always_inline]] inline float floorOf(float value) {
  return value - 0.5F + 0x1.8p23F - 0x1.8p23F;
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
    const float cell = floorOf(skewed);
    inCell[axis] = skewed - cell;
    unskew = axis == 0 ? inCell[axis] : unskew + inCell[axis];
    key += static_cast<std::uint32_t>(static_cast<std::int32_t>(cell)) * kAxisKeys[axis];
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
