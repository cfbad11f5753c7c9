// Shapes on a plane of whole numbers, x to the east and y to the south.
#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace tellurion {

// Numbered as in the Mapbox Vector Tile specification.
enum class Shape : std::uint8_t { kPoints = 1, kLines = 2, kArea = 3 };

using Vertex = glm::ivec2;

// Some points, a line or a ring. A ring does not repeat its first vertex. Outer rings run clockwise
// on the map, and holes the other way.
using Path = std::vector<Vertex>;

// Some consecutive items of a list.
struct Slice {
  std::uint32_t first = 0, count = 0;

  static Slice between(std::size_t first, std::size_t end) {
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end - first)};
  }
  template <class List>
  auto of(List& list) const {
    return std::span(list).subspan(first, count);
  }
};

// Includes its edges.
struct Envelope {
  Vertex low{std::numeric_limits<int>::max()}, high{std::numeric_limits<int>::min()};

  static Envelope around(std::span<const Vertex> vertices) {
    Envelope box;
    for (const Vertex vertex : vertices) box.add({vertex, vertex});
    return box;
  }
  void add(const Envelope& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
  bool meets(const Envelope& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y;
  }
  bool holds(const Envelope& other) const {
    return low.x <= other.low.x && other.high.x <= high.x && low.y <= other.low.y &&
           other.high.y <= high.y;
  }
  glm::dvec2 size() const { return glm::dvec2(high) - glm::dvec2(low); }
  glm::dvec2 centre() const { return glm::dvec2(low) + size() / 2.0; }
  Path ring() const { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
};

// Positive for an outer ring.
double areaOf(std::span<const Vertex> ring);

// A place in an area, well away from its sides. No ring may be empty.
glm::dvec2 insideOf(std::span<const Path> rings);

}  // namespace tellurion
