#include "vector/envelope_index.h"

#include <glm/gtc/bitfield.hpp>

#include <algorithm>

namespace tellurion {
namespace {

constexpr std::size_t kBranches = 16;

}  // namespace

EnvelopeIndex::EnvelopeIndex(std::span<const Envelope> envelopes) : tiers_(1) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> order;
  order.reserve(envelopes.size());
  for (const Envelope& envelope : envelopes) {
    const glm::uvec2 centre(envelope.centre());
    order.emplace_back(glm::bitfieldInterleave(centre.x, centre.y), order.size());
  }
  std::ranges::sort(order);
  for (const auto& [place, number] : order) {
    numbers_.push_back(number);
    tiers_[0].push_back(envelopes[number]);
  }
  while (tiers_.back().size() > kBranches) {
    const std::vector<Envelope>& below = tiers_.back();
    std::vector<Envelope> tier((below.size() + kBranches - 1) / kBranches);
    for (std::size_t i = 0; i < below.size(); ++i) tier[i / kBranches].add(below[i]);
    tiers_.push_back(std::move(tier));
  }
}

bool EnvelopeIndex::anyOf(const Envelope& box,
                          const std::function<bool(std::uint32_t)>& found) const {
  return search(tiers_.size() - 1, 0, box, found);
}

bool EnvelopeIndex::search(std::size_t tier, std::size_t first, const Envelope& box,
                           const std::function<bool(std::uint32_t)>& found) const {
  for (std::size_t i = first; i < std::min(first + kBranches, tiers_[tier].size()); ++i) {
    if (!tiers_[tier][i].meets(box)) continue;
    if (tier == 0 ? found(numbers_[i]) : search(tier - 1, i * kBranches, box, found)) return true;
  }
  return false;
}

}  // namespace tellurion
