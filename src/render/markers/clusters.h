#pragma once

#include <glm/vec2.hpp>

#include <span>
#include <vector>

namespace tellurion {

struct Clusterable {
  glm::vec2 pixel;
  float width;   // Of its symbol. 0 keeps it out of clusters.
  bool wasSeed;  // Others gather round it first, so that clusters stay put.
};

struct Clusters {
  struct Cluster {
    std::uint32_t seed, count;
    glm::vec2 pixel;
  };
  static constexpr std::uint32_t kAlone = UINT32_MAX;

  std::vector<Cluster> clusters;
  std::vector<std::uint32_t> clusterOf;  // For each symbol.
  std::vector<std::uint32_t> seeds;      // Also of the groups that are not crowded.
};

// Gathers the symbols within `reach` of one of them. A group is a cluster if a third of its
// symbols, and three at least, overlap others. Clusters' pixels are at least 0.8 of `reach` apart.
Clusters gather(std::span<const Clusterable> symbols, float reach);

}  // namespace tellurion
