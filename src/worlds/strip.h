// A row of points on a world, and what is known of each so far. Every loop over it runs in lanes.
#pragma once

#include <array>
#include <cstdint>

#include "noise/fixed_kernels.h"

// As TELLURION_VECTORISED, with AVX-512 too: these loops are long runs of arithmetic.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define TELLURION_WIDEST [[gnu::target_clones("arch=x86-64-v4", "avx2", "default")]]
#else
#define TELLURION_WIDEST
#endif

namespace tellurion::worlds {

enum Field : std::uint8_t {
  kHeight,  // Metres.
  kSlopeX,  // Of the landforms so far, which steers the gullies of the next octave.
  kSlopeY,
  kSlopeZ,

  // Until the ranges are raised.
  kWarpX,
  kWarpY,
  kWarpZ,
  kContinent,
  kBelt,    // Ranges follow its zeros.
  kRegion,  // They stand where it is high.

  // From then on.
  kRugged,
  kCrest,  // From −1 in the last gully to 1 on its ridge.
  kFlank,  // From 0 on ridges and in gullies, which finer ones must not cut, to 1 between them.
  kSand,

  // Only for colours.
  kWet,
  kTone,
  kPatch,
  kGrain,
  kRidges,  // kCrest, over all octaves.
  kEjecta,
  kInland,  // Negative in seas and basins.
  kCrack,
  kFieldCount,
};

inline constexpr int kLanes = 16;
inline constexpr int kStripLength = 288;

// The radius is 2³⁰ of these steps, which on the Earth are 6 mm.
inline constexpr int kRadiusShift = 30;

template <class Value>
using Lanes = std::array<Value, kStripLength>;

struct alignas(64) Strip {
  // Loops run on to a whole number of lanes.
  int padded() const { return (count + kLanes - 1) & -kLanes; }

  [[gnu::always_inline]] void place(int i, double px, double py, double pz) {
    constexpr double kSteps = 1 << kRadiusShift;
    const auto fixed = [](double value) __attribute__((always_inline)) {
      return static_cast<std::uint32_t>(static_cast<std::int32_t>(value * kSteps));
    };
    constexpr std::uint32_t kMiddle = 1U << 31;
    x[i] = fixed(px) + kMiddle;
    y[i] = fixed(py) + kMiddle;
    z[i] = fixed(pz) + kMiddle;
    skew[i] = fixed((px + py + pz) * (1.0 / 3));
    upX[i] = static_cast<float>(px);
    upY[i] = static_cast<float>(py);
    upZ[i] = static_cast<float>(pz);
  }

  [[gnu::always_inline]] noise::Float3 up(int i) const { return {upX[i], upY[i], upZ[i]}; }
  [[gnu::always_inline]] noise::Cell cell(const noise::Lattice& lattice, int i) const {
    return lattice.cellOf(x[i], y[i], z[i]);
  }
  [[gnu::always_inline]] noise::Cell skewedCell(const noise::Lattice& lattice, int i) const {
    return lattice.cellOf(x[i] + skew[i], y[i] + skew[i], z[i] + skew[i]);
  }
  [[gnu::always_inline]] void addSlope(int i, const noise::Float3& direction, float factor) {
    fields[kSlopeX][i] += direction.x * factor;
    fields[kSlopeY][i] += direction.y * factor;
    fields[kSlopeZ][i] += direction.z * factor;
  }
  [[gnu::always_inline]] noise::Float3 slope(int i) const {
    return {fields[kSlopeX][i], fields[kSlopeY][i], fields[kSlopeZ][i]};
  }

  // On the unit sphere, in the lattices' frame.
  Lanes<std::uint32_t> x, y, z, skew;
  Lanes<float> upX, upY, upZ;
  std::array<Lanes<float>, kFieldCount> fields;
  int count;
};

// Work on a strip is cut into short loops, with its steps kept in lanes between them. A processor
// overlaps the turns of a short loop, but waits on every step of a long one.
struct alignas(64) CellLanes {
  template <class CellAt>
  [[gnu::always_inline]] void fill(int count, const CellAt& cellAt) {
    for (int i = 0; i < count; ++i) {
      const noise::Cell cell = cellAt(i);
      key[i] = cell.key;
      x[i] = cell.at.x;
      y[i] = cell.at.y;
      z[i] = cell.at.z;
    }
  }
  [[gnu::always_inline]] noise::Cell operator[](int i) const {
    return {key[i], {x[i], y[i], z[i]}};
  }

  Lanes<std::uint32_t> key;
  Lanes<float> x, y, z;
};

[[gnu::always_inline]] inline float atLeast(float value, float least) {
  return value > least ? value : least;
}

[[gnu::always_inline]] inline float atMost(float value, float most) {
  return value < most ? value : most;
}

// From 0 at `from` to 1 at `to`, which may be the lesser.
[[gnu::always_inline]] inline float ramp(float from, float to, float value) {
  const float t = atMost(atLeast((value - from) * (1 / (to - from)), 0), 1);
  return t * t * (3 - 2 * t);
}

[[gnu::always_inline]] inline float mix(float from, float to, float share) {
  return from + (to - from) * share;
}

}  // namespace tellurion::worlds
