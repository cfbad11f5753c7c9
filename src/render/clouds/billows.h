#pragma once

#include <cstdint>
#include <vector>

namespace tellurion {

inline constexpr int kBillowsSide = 64;

// A cube of half floats that repeats: round heads with creases between them, as on a cauliflower.
// The mean is 0 and the deviation 1.
std::vector<std::uint16_t> bakeBillows();

}  // namespace tellurion
