#include "vector/clipping.h"

#include <algorithm>

namespace tellurion {
namespace {

Vertex between(Vertex a, Vertex b, double share) {
  return {glm::round(glm::mix(glm::dvec2(a), glm::dvec2(b), share))};
}

// One step of Sutherland and Hodgman, "Reentrant polygon clipping", 1974.
Path ringBeyond(const Path& ring, int axis, int limit, bool keepAbove) {
  Path kept;
  if (ring.empty()) return kept;
  const auto inside = [&](Vertex v) { return keepAbove ? v[axis] >= limit : v[axis] <= limit; };
  Vertex last = ring.back();
  for (const Vertex vertex : ring) {
    if (inside(last) != inside(vertex)) {
      const double from = last[axis];
      kept.push_back(between(last, vertex, (limit - from) / (vertex[axis] - from)));
    }
    if (inside(vertex)) kept.push_back(vertex);
    last = vertex;
  }
  return kept;
}

void clipLine(const Path& line, const Envelope& box, std::vector<Path>& pieces) {
  bool continues = false;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const auto [from, to] = stretchWithin(line[i - 1], line[i], box.low, box.high);
    if (from < to) {
      if (!continues) pieces.push_back({between(line[i - 1], line[i], from)});
      pieces.back().push_back(between(line[i - 1], line[i], to));
    }
    continues = from < to && to == 1;
  }
}

}  // namespace

ClippedPart stretchWithin(glm::dvec2 a, glm::dvec2 b, glm::dvec2 low, glm::dvec2 high) {
  ClippedPart stretch;
  for (int axis = 0; axis < 2; ++axis) {
    const double least = std::min(a[axis], b[axis]), most = std::max(a[axis], b[axis]);
    if (most < low[axis] || least > high[axis]) return {1, 0};
    if (least >= low[axis] && most <= high[axis]) continue;
    const double step = b[axis] - a[axis];
    const double atLow = (low[axis] - a[axis]) / step, atHigh = (high[axis] - a[axis]) / step;
    stretch.from = std::max(stretch.from, std::min(atLow, atHigh));
    stretch.to = std::min(stretch.to, std::max(atLow, atHigh));
  }
  return stretch;
}

void clip(Shape shape, Path path, const Envelope& box, std::vector<Path>& pieces) {
  if (!box.holds(Envelope::around(path))) {
    if (shape == Shape::kLines) return clipLine(path, box, pieces);
    if (shape == Shape::kPoints) {
      std::erase_if(path, [&](Vertex point) { return !box.holds({point, point}); });
    } else {
      for (int axis = 0; axis < 2; ++axis) {
        path = ringBeyond(ringBeyond(path, axis, box.low[axis], true), axis, box.high[axis], false);
      }
      if (areaOf(path) == 0) return;
    }
  }
  // A point needs one vertex, a line two and a ring three.
  if (path.size() >= static_cast<std::size_t>(shape)) pieces.push_back(std::move(path));
}

}  // namespace tellurion
