#include "vector/geometry.h"

#include <algorithm>

namespace tellurion {

double areaOf(std::span<const Vertex> ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const glm::dvec2 a = glm::dvec2(ring[i - 1]) - glm::dvec2(ring[0]);
    const glm::dvec2 b = glm::dvec2(ring[i]) - glm::dvec2(ring[0]);
    twice += a.x * b.y - a.y * b.x;
  }
  return twice / 2;
}

// The middle of the widest span along the middle row of the ring with the most vertices.
glm::dvec2 insideOf(std::span<const Path> rings) {
  glm::dvec2 inside = Envelope::around(*std::ranges::max_element(rings, {}, &Path::size)).centre();
  std::vector<double> crossings;
  for (const Path& ring : rings) {
    glm::dvec2 last = ring.back();
    for (const Vertex vertex : ring) {
      const glm::dvec2 next = vertex;
      if ((last.y < inside.y) != (next.y < inside.y)) {
        crossings.push_back(last.x + (next.x - last.x) * (inside.y - last.y) / (next.y - last.y));
      }
      last = next;
    }
  }
  std::ranges::sort(crossings);
  double widest = 0;
  for (std::size_t i = 1; i < crossings.size(); i += 2) {
    if (crossings[i] - crossings[i - 1] <= widest) continue;
    widest = crossings[i] - crossings[i - 1];
    inside.x = crossings[i] - widest / 2;
  }
  return inside;
}

}  // namespace tellurion
