// A site that is hard to pick in: a large mesh, and a crowd of instances to its west.
#pragma once

#include "scene/test_stage.h"

namespace tellurion::scene {

inline constexpr std::uint32_t kHillsSide = 317;  // Vertices a metre apart: 200,000 triangles.

inline double hillsHeightAt(double x, double y) {
  return 20 + 9 * std::sin(x / 7) * std::cos(y / 5);
}

// Returns the 10,000 instances, which are boxes.
inline std::vector<Id> addHillsAndCrowd(TestStage& site) {
  assets::Model hills = assets::boxModel(glm::vec3(1));
  assets::Mesh& mesh = hills.meshes[0];
  mesh.vertices.clear();
  mesh.levels[0].indices.clear();
  for (std::uint32_t i = 0; i < kHillsSide * kHillsSide; ++i) {
    const std::uint32_t x = i % kHillsSide, y = i / kHillsSide;
    mesh.vertices.push_back({glm::vec3(x, y, hillsHeightAt(x, y))});
    if (x + 1 == kHillsSide || y + 1 == kHillsSide) continue;
    for (const std::uint32_t step : {0U, 1U, kHillsSide + 1, 0U, kHillsSide + 1, kHillsSide})
      mesh.levels[0].indices.push_back(i + step);
  }
  site.add({.model = site.keep(withBounds(std::move(hills)))});
  const ModelUse box = site.keep(assets::boxModel(glm::vec3(1)));
  std::vector<Id> boxes(10'000);
  for (int i = 0; i < 10'000; ++i) {
    const glm::ivec3 offset(-5 - i % 100 * 2, i / 100 * 2, 0);
    boxes[i] = site.add({.offset = glm::dvec3(offset), .model = box});
  }
  return boxes;
}

inline Ray rayOf(glm::dvec3 from, glm::dvec3 to) {
  return {TestStage::ecefOf(from), ecefFromLocal(TestStage::kPlace) * glm::normalize(to - from)};
}

}  // namespace tellurion::scene
