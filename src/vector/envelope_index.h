#pragma once

#include <functional>

#include "vector/geometry.h"

namespace tellurion {

// A packed R-tree, in Z order. Coordinates must not be negative.
class EnvelopeIndex {
 public:
  explicit EnvelopeIndex(std::span<const Envelope> envelopes);

  // Gives `found` the number of each envelope that meets `box`, until it returns true.
  bool anyOf(const Envelope& box, const std::function<bool(std::uint32_t)>& found) const;

 private:
  bool search(std::size_t tier, std::size_t first, const Envelope& box,
              const std::function<bool(std::uint32_t)>& found) const;

  std::vector<std::uint32_t> numbers_;        // Of the first tier's envelopes.
  std::vector<std::vector<Envelope>> tiers_;  // From the leaves up.
};

}  // namespace tellurion
