#pragma once

#include "live/interest/sight.h"

namespace tellurion::live {

// A tree of bounding spheres, built at once by halving along the longest side.
class SphereTree {
 public:
  struct Leaf {
    Ecef centre;
    float radius;
    std::uint32_t slot;
  };

  SphereTree() = default;
  explicit SphereTree(std::vector<Leaf> leaves);

  // Appends the slots of all the leaves that the scope sees, and of some near them.
  void find(const Scope& scope, std::vector<std::uint32_t>& slots) const;

 private:
  // A node's first child follows it.
  struct Node {
    Extent extent;
    std::uint32_t first, count;
    std::uint32_t next;  // The node after all of its descendants.
  };
  void build(std::uint32_t first, std::uint32_t count);

  std::vector<Leaf> leaves_;
  std::vector<Node> nodes_;
};

}  // namespace tellurion::live
