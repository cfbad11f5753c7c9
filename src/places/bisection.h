#pragma once

#include <cstdint>

namespace tellurion {

// The first number from `first` on that is not before the goal, or else `end`. std::views::iota
// would serve, but the clang-tidy of Debian 12 cannot parse it.
template <class IsBefore>
std::uint32_t firstNotBefore(std::uint32_t first, std::uint32_t end, IsBefore isBefore) {
  while (first < end) {
    const std::uint32_t middle = first + (end - first) / 2;
    if (isBefore(middle)) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  return first;
}

}  // namespace tellurion
