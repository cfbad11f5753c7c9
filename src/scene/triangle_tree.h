#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <limits>

#include "assets/model.h"

namespace tellurion::scene {

struct ModelBox {
  glm::vec3 low{std::numeric_limits<float>::max()}, high{std::numeric_limits<float>::lowest()};

  bool empty() const { return low.x > high.x; }
  void take(const glm::vec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  // Each of the index's three bits picks an end of an axis.
  glm::vec3 corner(int index) const {
    return glm::mix(low, high, glm::bvec3(index & 1, index & 2, index & 4));
  }
};

// A bounding volume hierarchy over a mesh's finest triangles.
class TriangleTree {
 public:
  explicit TriangleTree(const assets::Mesh& mesh);

  const ModelBox& extent() const { return branches_.front().extent; }

  // Calls `visit(triangle)` for each in the boxes that pass `enters(extent)`.
  template <class Enters, class Visit>
  void search(const Enters& enters, const Visit& visit) const {
    for (std::uint32_t index = 0; index < branches_.size();) {
      const Branch& branch = branches_[index];
      if (!enters(branch.extent)) {
        index = branch.next;
        continue;
      }
      for (std::uint32_t i = 0; i < branch.count; ++i) visit(triangles_[branch.first + i]);
      ++index;
    }
  }

 private:
  // In depth-first order.
  struct Branch {
    ModelBox extent;
    std::uint32_t first = 0, count = 0;  // Only a leaf has triangles.
    std::uint32_t next = 0;              // The first that is not within it.
  };
  struct Seed {
    glm::vec3 middle;
    std::uint32_t triangle;
  };
  ModelBox grow(const assets::Mesh& mesh, std::span<Seed> seeds);

  std::vector<Branch> branches_;
  std::vector<std::uint32_t> triangles_;
};

}  // namespace tellurion::scene
