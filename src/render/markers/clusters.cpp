#include "render/markers/clusters.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <limits>

namespace tellurion {
namespace {

constexpr std::uint32_t kNone = Clusters::kAlone;
constexpr std::uint32_t kFewest = 3;
// So many cannot lie apart within one reach.
constexpr std::size_t kAlwaysCrowded = 32;
// Symbols overlap if their centres are nearer than this share of their width.
constexpr float kOverlap = 0.85F;

struct Group {
  std::uint32_t seed;
  glm::vec2 centre;
  glm::dvec2 offsets{0};
  std::uint32_t count = 0;
  std::vector<const Clusterable*> first;  // Up to kAlwaysCrowded.

  void add(const Clusterable& symbol) {
    offsets += symbol.pixel - centre;
    if (++count <= kAlwaysCrowded) first.push_back(&symbol);
  }

  bool isCrowded() const {
    if (count >= kAlwaysCrowded) return true;
    const auto overlapping =
        static_cast<std::uint32_t>(std::ranges::count_if(first, [&](const Clusterable* one) {
          return std::ranges::any_of(first, [&](const Clusterable* other) {
            return other != one && glm::distance(one->pixel, other->pixel) <
                                       kOverlap * (one->width + other->width) / 2;
          });
        }));
    return overlapping >= kFewest && 3 * overlapping >= count;
  }
};

// For each cell, the groups whose reach touches it.
class GroupGrid {
 public:
  GroupGrid(std::span<const Clusterable> symbols, float reach) : reach_(reach) {
    glm::vec2 high(std::numeric_limits<float>::lowest());
    for (const Clusterable& symbol : symbols) {
      low_ = glm::min(low_, symbol.pixel);
      high = glm::max(high, symbol.pixel);
    }
    size_ = cellOf(high) + 2;
    cells_.resize(static_cast<std::size_t>(size_.x) * size_.y);
  }

  void add(std::uint32_t group, glm::vec2 centre) {
    const glm::ivec2 middle = cellOf(centre);
    for (int y = middle.y - 1; y <= middle.y + 1; ++y) {
      for (int x = middle.x - 1; x <= middle.x + 1; ++x)
        cells_[y * size_.x + x].push_back({centre, group});
    }
  }

  std::uint32_t nearest(glm::vec2 pixel) const {
    const glm::ivec2 cell = cellOf(pixel);
    float least = reach_ * reach_;
    std::uint32_t group = kNone;
    for (const Entry& entry : cells_[cell.y * size_.x + cell.x]) {
      const float squared = glm::dot(entry.centre - pixel, entry.centre - pixel);
      group = squared < least ? entry.group : group;
      least = std::min(least, squared);
    }
    return group;
  }

 private:
  struct Entry {
    glm::vec2 centre;
    std::uint32_t group;
  };
  glm::ivec2 cellOf(glm::vec2 pixel) const { return glm::ivec2((pixel - low_) / reach_) + 1; }

  float reach_;
  glm::vec2 low_{std::numeric_limits<float>::max()};
  glm::ivec2 size_;
  std::vector<std::vector<Entry>> cells_;
};

}  // namespace

Clusters gather(std::span<const Clusterable> symbols, float reach) {
  Clusters result{.clusterOf = std::vector<std::uint32_t>(symbols.size(), kNone)};
  if (symbols.empty()) return result;

  // All seeds are chosen before any symbol joins one, so that each joins its nearest.
  GroupGrid grid(symbols, reach);
  std::vector<Group> groups;
  for (const bool earlier : {true, false}) {
    for (std::uint32_t i = 0; i < symbols.size(); ++i) {
      const Clusterable& symbol = symbols[i];
      if (symbol.wasSeed != earlier || symbol.width == 0 || grid.nearest(symbol.pixel) != kNone)
        continue;
      grid.add(static_cast<std::uint32_t>(groups.size()), symbol.pixel);
      groups.push_back({i, symbol.pixel});
    }
  }
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    if (symbols[i].width == 0) continue;
    result.clusterOf[i] = grid.nearest(symbols[i].pixel);
    groups[result.clusterOf[i]].add(symbols[i]);
  }

  std::vector<std::uint32_t> clusterOfGroup;
  for (const Group& group : groups) {
    if (group.count >= kFewest) result.seeds.push_back(group.seed);
    const bool crowded = group.isCrowded();
    clusterOfGroup.push_back(crowded ? static_cast<std::uint32_t>(result.clusters.size()) : kNone);
    if (!crowded) continue;
    const glm::vec2 towardsMiddle(group.offsets / static_cast<double>(group.count));
    const float most = 0.1F * reach;
    result.clusters.push_back(
        {group.seed, group.count,
         group.centre + towardsMiddle * (most / std::max(most, glm::length(towardsMiddle)))});
  }
  for (std::uint32_t& index : result.clusterOf) {
    if (index != kNone) index = clusterOfGroup[index];
  }
  return result;
}

}  // namespace tellurion
