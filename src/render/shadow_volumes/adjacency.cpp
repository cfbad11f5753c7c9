#include "render/shadow_volumes/adjacency.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace tellurion {
namespace {

constexpr std::uint32_t kUnused = ~0U;

// By bits, so that even a coordinate that is no number has its place in the order.
auto weldKey(const assets::ModelVertex& vertex) {
  const auto bits = [](float value) {
    return value == 0 ? 0U : std::bit_cast<std::uint32_t>(value);
  };
  return std::tuple(bits(vertex.position.x), bits(vertex.position.y), bits(vertex.position.z),
                    std::bit_cast<std::uint64_t>(vertex.joints),
                    std::bit_cast<std::uint64_t>(vertex.weights));
}

// Fills `points`, and returns the point of each vertex that is in use.
std::vector<std::uint32_t> weld(std::span<const assets::ModelVertex> vertices,
                                std::span<const std::uint32_t> indices,
                                std::vector<std::uint32_t>& points) {
  std::vector<std::uint32_t> pointOf(vertices.size(), kUnused);
  std::vector<std::uint32_t> used;
  for (const std::uint32_t index : indices) {
    if (std::exchange(pointOf[index], 0) == kUnused) used.push_back(index);
  }
  const auto keyOf = [&](std::uint32_t index) { return weldKey(vertices[index]); };
  std::ranges::sort(used, {}, keyOf);
  for (const std::uint32_t index : used) {
    if (points.empty() || keyOf(points.back()) != keyOf(index)) points.push_back(index);
    pointOf[index] = static_cast<std::uint32_t>(points.size() - 1);
  }
  return pointOf;
}

}  // namespace

Adjacency::Adjacency(std::span<const assets::ModelVertex> vertices,
                     std::span<const std::uint32_t> indices) {
  struct Side {
    std::array<std::uint32_t, 2> ends;
    std::uint32_t triangle, side;
  };
  std::vector<Side> sides;
  sides.reserve(indices.size());
  const std::vector<std::uint32_t> pointOf = weld(vertices, indices, points);
  for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
    const std::array at{pointOf[indices[i]], pointOf[indices[i + 1]], pointOf[indices[i + 2]]};
    if (at[0] == at[1] || at[1] == at[2] || at[2] == at[0]) continue;
    for (std::uint32_t side = 0; side < 3; ++side) {
      const auto [low, high] = std::minmax(at[side], at[(side + 1) % 3]);
      sides.push_back({{low, high}, static_cast<std::uint32_t>(triangles.size()), side});
    }
    triangles.push_back({at, {}});
  }

  std::ranges::sort(sides, {}, &Side::ends);
  int balance = 0;
  for (const Side& side : sides) {
    if (edges.empty() || edges.back() != side.ends) {
      closed = closed && balance == 0;
      edges.push_back(side.ends);
    }
    Triangle& triangle = triangles[side.triangle];
    triangle.edges[side.side] = static_cast<std::uint32_t>(edges.size() - 1);
    balance += senseOf(triangle, side.side);
  }
  closed = closed && balance == 0;
}

}  // namespace tellurion
