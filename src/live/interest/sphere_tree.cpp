#include "live/interest/sphere_tree.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace tellurion::live {
namespace {

constexpr std::uint32_t kLeavesPerNode = 12;

}  // namespace

SphereTree::SphereTree(std::vector<Leaf> leaves) : leaves_(std::move(leaves)) {
  if (!leaves_.empty()) build(0, static_cast<std::uint32_t>(leaves_.size()));
}

void SphereTree::build(std::uint32_t first, std::uint32_t count) {
  const std::span<Leaf> own = std::span(leaves_).subspan(first, count);
  glm::dvec3 low(HUGE_VAL), high(-HUGE_VAL);
  for (const Leaf& leaf : own) {
    low = glm::min(low, leaf.centre);
    high = glm::max(high, leaf.centre);
  }
  Extent extent{(low + high) / 2.0, 0, Datum::kGround};
  for (const Leaf& leaf : own)
    extent.radius =
        std::max(extent.radius, glm::distance(leaf.centre, extent.centre) + leaf.radius);

  const std::size_t index = nodes_.size();
  nodes_.push_back({extent, first, count});
  if (count > kLeavesPerNode) {
    const glm::dvec3 sides = high - low;
    const int axis = sides.x >= std::max(sides.y, sides.z) ? 0 : 1 + int(sides.z > sides.y);
    std::ranges::nth_element(own, own.begin() + count / 2, {},
                             [&](const Leaf& leaf) { return leaf.centre[axis]; });
    build(first, count / 2);
    build(first + count / 2, count - count / 2);
  }
  nodes_[index].next = static_cast<std::uint32_t>(nodes_.size());
}

void SphereTree::find(const Scope& scope, std::vector<std::uint32_t>& slots) const {
  for (std::size_t index = 0; index < nodes_.size();) {
    const Node& node = nodes_[index];
    const bool seen = scope.sees(node.extent);
    index = seen ? index + 1 : node.next;
    if (!seen || node.count > kLeavesPerNode) continue;
    for (const Leaf& leaf : std::span(leaves_).subspan(node.first, node.count)) {
      if (scope.sees({leaf.centre, leaf.radius, Datum::kGround})) slots.push_back(leaf.slot);
    }
  }
}

}  // namespace tellurion::live
