#include "scene/triangle_tree.h"

namespace tellurion::scene {
namespace {

constexpr std::size_t kMostInLeaf = 8;

const glm::vec3& cornerOf(const assets::Mesh& mesh, std::size_t triangle, std::size_t corner) {
  return mesh.vertices[mesh.levels.front().indices[3 * triangle + corner]].position;
}

}  // namespace

TriangleTree::TriangleTree(const assets::Mesh& mesh) {
  std::vector<Seed> seeds(mesh.levels.front().indices.size() / 3);
  for (std::uint32_t i = 0; i < seeds.size(); ++i) {
    seeds[i] = {cornerOf(mesh, i, 0) + cornerOf(mesh, i, 1) + cornerOf(mesh, i, 2), i};
  }
  triangles_.reserve(seeds.size());
  grow(mesh, seeds);
}

// Halves them along their longest axis.
ModelBox TriangleTree::grow(const assets::Mesh& mesh, std::span<Seed> seeds) {
  const std::size_t index = branches_.size();
  branches_.emplace_back();
  Branch branch{.first = static_cast<std::uint32_t>(triangles_.size())};
  if (seeds.size() <= kMostInLeaf) {
    for (const Seed& seed : seeds) {
      triangles_.push_back(seed.triangle);
      for (std::size_t i = 0; i < 3; ++i) branch.extent.take(cornerOf(mesh, seed.triangle, i));
    }
    branch.count = static_cast<std::uint32_t>(seeds.size());
  } else {
    ModelBox middles;
    for (const Seed& seed : seeds) middles.take(seed.middle);
    const glm::vec3 size = middles.high - middles.low;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const std::size_t half = seeds.size() / 2;
    std::nth_element(
        seeds.begin(), seeds.begin() + static_cast<std::ptrdiff_t>(half), seeds.end(),
        [axis](const Seed& a, const Seed& b) { return a.middle[axis] < b.middle[axis]; });
    for (const std::span<Seed> side : {seeds.first(half), seeds.subspan(half)}) {
      const ModelBox within = grow(mesh, side);
      branch.extent.take(within.low);
      branch.extent.take(within.high);
    }
  }
  branch.next = static_cast<std::uint32_t>(branches_.size());
  branches_[index] = branch;
  return branch.extent;
}

}  // namespace tellurion::scene
