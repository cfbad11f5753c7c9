#pragma once

#include <algorithm>
#include <span>

#include "scene/item.h"

namespace tellurion::scene {

// How many items two lists share at their starts and at their ends. The two runs do not overlap.
struct CommonEnds {
  std::size_t head, tail;
};

inline CommonEnds commonEnds(std::span<const ItemPtr> a, std::span<const ItemPtr> b) {
  const auto [restOfA, restOfB] = std::ranges::mismatch(a, b);
  const auto same = std::mismatch(a.rbegin(), std::reverse_iterator(restOfA), b.rbegin(),
                                  std::reverse_iterator(restOfB));
  return {static_cast<std::size_t>(restOfA - a.begin()),
          static_cast<std::size_t>(same.first - a.rbegin())};
}

}  // namespace tellurion::scene
