#pragma once

#include "assets/model.h"

namespace tellurion {

// Triangles, joined by their edges. Any number of them may share one, either way round.
struct Adjacency {
  // Vertices become one if they have the same position, and the same joints move them alike.
  Adjacency(std::span<const assets::ModelVertex> vertices, std::span<const std::uint32_t> indices);

  struct Triangle {
    std::array<std::uint32_t, 3> points;
    std::array<std::uint32_t, 3> edges;  // From each point to the next.
  };

  std::vector<std::uint32_t> points;  // For each, one of its vertices.
  std::vector<Triangle> triangles;
  std::vector<std::array<std::uint32_t, 2>> edges;  // Their points, the lower first.
  bool closed = true;  // Each edge is run along as often one way as the other.
};

// 1 if a side of a triangle runs as its edge does, or else -1.
inline int senseOf(const Adjacency::Triangle& triangle, std::size_t side) {
  return triangle.points[side] < triangle.points[(side + 1) % 3] ? 1 : -1;
}

}  // namespace tellurion
