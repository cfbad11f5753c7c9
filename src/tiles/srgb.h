// The sRGB transfer function (IEC 61966-2-1), by table, for averaging colours in linear light.
#pragma once

#include <array>
#include <cstdint>

namespace tellurion {

inline constexpr int kLinearWhite = (1 << 14) - 1;  // Enough steps for every byte to round-trip.

struct SrgbTables {
  std::array<std::uint16_t, 256> linearFromByte;
  std::array<std::uint8_t, kLinearWhite + 1> byteFromLinear;
};

const SrgbTables& srgbTables();

}  // namespace tellurion
