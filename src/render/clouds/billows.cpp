#include "render/clouds/billows.h"

#include <glm/geometric.hpp>
#include <glm/gtc/packing.hpp>

#include <numeric>
#include <random>

#include "noise/tileable.h"

namespace tellurion {
namespace {

constexpr int kTexels = kBillowsSide * kBillowsSide * kBillowsSide;

glm::ivec3 inCube(int index, int side) {
  return {index % side, index / side % side, index / side / side};
}

// Worley's cellular noise: the square of the distance in cells to the nearest of a point in each.
std::vector<float> cellular(int cells) {
  std::vector<float> nearest(kTexels, 1);
  std::mt19937 random(cells);
  const int width = kBillowsSide / cells;
  for (int cell = 0; cell < cells * cells * cells; ++cell) {
    glm::vec3 point(inCube(cell, cells));
    for (int axis = 0; axis < 3; ++axis) point[axis] += static_cast<float>(random() >> 16) / 65536;
    point *= width;
    const glm::ivec3 first = glm::ivec3(point) + 1 - width;
    for (int index = 0; index < 8 * width * width * width; ++index) {
      const glm::ivec3 texel = first + inCube(index, 2 * width);
      const glm::vec3 offset = (glm::vec3(texel) - point) / static_cast<float>(width);
      const glm::ivec3 at = texel & (kBillowsSide - 1);
      float& held = nearest[(at.z * kBillowsSide + at.y) * kBillowsSide + at.x];
      held = std::min(held, glm::dot(offset, offset));
    }
  }
  return nearest;
}

}  // namespace

std::vector<std::uint16_t> bakeBillows() {
  std::vector<float> values = noise::tileableCube({.count = 2, .frequency = 3}, kBillowsSide);
  for (const auto& [cells, weight] : {std::pair(4, 1.8F), {8, 1.0F}, {16, 0.5F}}) {
    const std::vector<float> nearest = cellular(cells);
    for (int i = 0; i < kTexels; ++i) values[i] -= weight * nearest[i];
  }
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / kTexels;
  const double deviation =
      std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / kTexels -
                mean * mean);
  std::vector<std::uint16_t> halves(kTexels);
  for (int i = 0; i < kTexels; ++i) {
    halves[i] = glm::packHalf1x16(static_cast<float>((values[i] - mean) / deviation));
  }
  return halves;
}

}  // namespace tellurion
