// Noise at points given in 32-bit fixed point. It is as exact in the millionth cell as in the
// first, so one lattice can cover a planet down to centimetres. There are no branches, so that the
// compiler can run a loop of these in lanes.
#pragma once

#include "noise/simplex_kernel.h"

namespace tellurion::noise {

struct Float3 {
  float x, y, z;
};

[[gnu::always_inline]] inline float dot(const Float3& a, const Float3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

[[gnu::always_inline]] inline std::uint32_t hashOf(std::uint32_t key) {
  return (key ^ (key >> 15)) * 0x2C1B3C6DU;
}

// From −2³¹ to 2³¹.
[[gnu::always_inline]] inline float signedValue(std::uint32_t bits) {
  return static_cast<float>(static_cast<std::int32_t>(bits));
}

// A cube of a lattice, and a point in it.
struct Cell {
  std::uint32_t key;
  Float3 at;  // From 0 to 1.
};

// Cubes of side 2^shift. A coordinate plus a side must stay below 2³².
struct Lattice {
  Lattice() = default;
  Lattice(std::uint32_t latticeSeed, int sideShift)
      : seed(latticeSeed),
        shift(static_cast<std::uint32_t>(sideShift)),
        mask((1U << shift) - 1),
        scale(std::ldexp(1.0F, -sideShift)),
        origin{hashOf(seed + 1) >> (32 - shift), hashOf(hashOf(seed + 2)) >> (32 - shift),
               hashOf(hashOf(~seed)) >> (32 - shift)} {}

  [[gnu::always_inline]] Cell cellOf(std::uint32_t x, std::uint32_t y, std::uint32_t z) const {
    x += origin[0];
    y += origin[1];
    z += origin[2];
    return {seed + (x >> shift) * kAxisKeys[0] + (y >> shift) * kAxisKeys[1] +
                (z >> shift) * kAxisKeys[2],
            {signedValue(x & mask) * scale, signedValue(y & mask) * scale,
             signedValue(z & mask) * scale}};
  }

  std::uint32_t seed = 0, shift = 0, mask = 0;
  float scale = 0;
  std::array<std::uint32_t, 3> origin{};
};

struct SlopedValue {
  float value;   // Between −1 and 1.
  Float3 slope;  // For each side of a cell.
};

// Simplex noise and its gradient. The cell is that of the skewed point, p + (x + y + z) / 3.
[[gnu::always_inline]] inline SlopedValue slopedSimplex(const Cell& cell) {
  const Float3 at = cell.at;
  const float unskew = (at.x + at.y + at.z) * kUnskew[3];
  SlopedValue sum{};
  const auto add = [&](bool x, bool y, bool z, float steps) __attribute__((always_inline)) {
    const float shift = steps * kUnskew[3] - unskew;
    const Float3 offset{at.x + shift - (x ? 1.0F : 0.0F), at.y + shift - (y ? 1.0F : 0.0F),
                        at.z + shift - (z ? 1.0F : 0.0F)};
    const std::uint32_t hash =
        hashOf(cell.key + (x ? kAxisKeys[0] : 0) + (y ? kAxisKeys[1] : 0) + (z ? kAxisKeys[2] : 0));
    const Float3 gradient{signedValue(hash), signedValue(hash << 7), signedValue(hash << 14)};
    const float inside = 0.5F - dot(offset, offset), reach = inside + std::abs(inside);
    const float cubed = reach * reach * reach, weight = cubed * reach;
    const float along = dot(gradient, offset), falling = 16 * cubed * along;
    sum.value += weight * along;
    sum.slope.x += weight * gradient.x - falling * offset.x;
    sum.slope.y += weight * gradient.y - falling * offset.y;
    sum.slope.z += weight * gradient.z - falling * offset.z;
  };
  const bool xy = at.x >= at.y, yz = at.y >= at.z, xz = at.x >= at.z;
  add(false, false, false, 0);
  add(xy & xz, (!xy) & yz, (!xz) & (!yz), 1);
  add(xy | xz, (!xy) | yz, (!xz) | (!yz), 2);
  add(true, true, true, 3);
  constexpr float kUnit = kScale[3] / kCornerGain;
  return {sum.value * kUnit, {sum.slope.x * kUnit, sum.slope.y * kUnit, sum.slope.z * kUnit}};
}

struct Phasor {
  float cosine, sine;  // Together at most about 1 long.
};

// Stripes with `waves` periods in a cell along each axis, fewer than 4. Each corner starts them at
// a phase of its own, so that they can turn from place to place. After Tricard and others,
// "Procedural phasor noise", 2019.
[[gnu::always_inline]] inline Phasor stripes(const Cell& cell, const Float3& waves) {
  // A whole turn is 2³², so that phases wrap by themselves. Two parabolas stand in for the sine.
  const auto turns = [](float value) __attribute__((always_inline)) {
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(value * 0x1p27F)) << 5;
  };
  const auto sine = [](std::uint32_t phase) __attribute__((always_inline)) {
    const float angle = signedValue(phase);
    return angle * (0x1p31F - std::abs(angle));
  };
  const auto eased = [](float t) __attribute__((always_inline)) {
    return t * t * (3 - 2 * t);
  };
  const Float3 far{eased(cell.at.x), eased(cell.at.y), eased(cell.at.z)};
  const std::uint32_t here = turns(dot(cell.at, waves));
  const std::uint32_t alongX = turns(waves.x), alongY = turns(waves.y), alongZ = turns(waves.z);
  Phasor sum{};
#pragma GCC unroll 8
  for (std::uint32_t corner = 0; corner < 8; ++corner) {
    const std::uint32_t x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
    const std::uint32_t phase =
        hashOf(cell.key + x * kAxisKeys[0] + y * kAxisKeys[1] + z * kAxisKeys[2]) + here -
        x * alongX - y * alongY - z * alongZ;
    const float weight =
        (x != 0 ? far.x : 1 - far.x) * (y != 0 ? far.y : 1 - far.y) * (z != 0 ? far.z : 1 - far.z);
    sum.cosine += weight * sine(phase + (1U << 30));
    sum.sine += weight * sine(phase);
  }
  return {sum.cosine * 0x1p-60F, sum.sine * 0x1p-60F};
}

}  // namespace tellurion::noise
