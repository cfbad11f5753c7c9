#include "engine/pack/pyramid_plan.h"

#include <algorithm>
#include <random>

namespace tellurion {
namespace {

constexpr std::size_t kSampleTiles = 2048;

// Breadth first: the children of tile n are 4n + 1 to 4n + 4.
std::uint32_t bitOf(const TileKey& root, const TileKey& key) {
  return key.level == root.level ? 0 : 4 * bitOf(root, key.parent()) + 1 + key.quadrant();
}

std::uint32_t lastLevelAt(const PyramidPlan& plan, const TileKey& key) {
  return plan.lastLevel[static_cast<int>(key.face)];
}

std::vector<TileKey> wantedChildren(const PyramidPlan& plan, std::span<const TileKey> parents) {
  std::vector<TileKey> children;
  for (const TileKey& parent : parents) {
    for (std::uint32_t quadrant = 0; quadrant < 4; ++quadrant) {
      const TileKey child = parent.child(quadrant);
      if (child.level <= lastLevelAt(plan, child) && plan.wants(child)) children.push_back(child);
    }
  }
  return children;
}

// A cap's root is stored whatever the limit, or the pole would be missing.
bool isStored(const PyramidPlan& plan, const TileKey& key) {
  return key.zoom() <= plan.maxZoom || key.level == 0;
}

void addBlocks(const PyramidPlan& plan, const TileKey& root, std::vector<Block>& blocks) {
  const std::uint32_t end = plan.firstOwnLevel.value_or(lastLevelAt(plan, root) + 1);
  const bool own = root.level >= end;
  Block block{{root, 0, 0}, Block::Origin::kOwnLevel, root.level > 0 && root.level <= end};
  // Blocks are counted up from the last level, where most of the tiles are.
  const std::uint32_t depth = own ? 0 : (end - 1 - root.level) % (kBlockDepth + 1);
  std::vector<TileKey> keys{root};
  for (std::uint32_t below = 0; below <= depth && !keys.empty(); ++below) {
    block.depth = below;
    for (const TileKey& key : keys) {
      if (isStored(plan, key)) block.wanted |= 1U << bitOf(root, key);
    }
    keys = wantedChildren(plan, keys);
  }
  if (!own) {
    block.origin = plan.copied                           ? Block::Origin::kCopy
                   : keys.empty() && !plan.firstOwnLevel ? Block::Origin::kSource
                                                         : Block::Origin::kHalves;
  }
  blocks.push_back(block);
  for (const TileKey& key : keys) addBlocks(plan, key, blocks);
}

}  // namespace

std::vector<TileKey> wantedTiles(const PendingBlock& block) {
  std::vector<TileKey> all{block.root}, wanted;
  for (std::uint32_t bit = 0; bit < all.size(); ++bit) {
    const TileKey key = all[bit];
    if ((block.wanted >> bit & 1) != 0) wanted.push_back(key);
    if (key.level == block.root.level + block.depth) continue;
    for (std::uint32_t quadrant = 0; quadrant < 4; ++quadrant) all.push_back(key.child(quadrant));
  }
  return wanted;
}

std::vector<Block> blocksOf(const PyramidPlan& plan) {
  std::vector<Block> blocks;
  for (const TileKey& root : kRootTiles) {
    if (plan.wants(root)) addBlocks(plan, root, blocks);
  }
  return blocks;
}

double countTiles(const PyramidPlan& plan) {
  std::vector<TileKey> keys;
  std::ranges::copy_if(kRootTiles, std::back_inserter(keys), plan.wants);
  std::minstd_rand random;  // NOLINT(cert-msc*): the same request should give the same estimate.
  double count = 0;
  for (double weight = 1; !keys.empty(); keys = wantedChildren(plan, keys)) {
    const auto stored =
        std::ranges::count_if(keys, [&](const TileKey& key) { return isStored(plan, key); });
    count += weight * static_cast<double>(stored);
    if (keys.size() <= kSampleTiles) continue;
    weight *= static_cast<double>(keys.size()) / kSampleTiles;
    std::ranges::shuffle(keys, random);
    keys.resize(kSampleTiles);
  }
  return count;
}

void forEachTileUnder(const PendingBlock& block, int margin,
                      const std::function<void(const TileKey&, glm::ivec2)>& visit) {
  const TileKey& root = block.root;
  const std::uint32_t level = root.level + block.depth + 1;
  const int side = 2 << block.depth, tiles = 1 << level, ring = margin > 0 ? 1 : 0;
  for (int y = -ring; y < side + ring; ++y) {
    for (int x = -ring; x < side + ring; ++x) {
      glm::ivec2 index = glm::ivec2(root.x, root.y) * side + glm::ivec2(x, y);
      if (root.face == Face::kMercator) index.x &= tiles - 1;
      if (std::min(index.x, index.y) < 0 || std::max(index.x, index.y) >= tiles) continue;
      visit({level, static_cast<std::uint32_t>(index.x), static_cast<std::uint32_t>(index.y),
             root.face},
            {x, y});
    }
  }
}

}  // namespace tellurion
