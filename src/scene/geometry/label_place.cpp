#include "scene/geometry/label_place.h"

#include <glm/geometric.hpp>

#include <algorithm>

#include "geo/ellipsoid.h"
#include "scene/paths.h"

namespace tellurion::scene {
namespace {

// Labels are placed in every frame, so this takes chords of the unit sphere for geodesics.
double roughLength(const Path& path, double stopAt = HUGE_VAL, Position* stop = nullptr) {
  double length = 0;
  glm::dvec3 previous = upAt(path.front().place);
  for (std::size_t i = 1; i < path.size(); ++i) {
    const glm::dvec3 up = upAt(path[i].place);
    const double edge = glm::distance(previous, up);
    if (stop && length + edge > stopAt) {
      *stop = between(path[i - 1], path[i], (stopAt - length) / edge);
      break;
    }
    length += edge;
    previous = up;
  }
  return length;
}

// The middle of the widest stretch inside, on the line from west to east through the area's middle.
LatLon placeInside(const Polygon& area) {
  const LatLon middle = middleOf(area.outer);
  const glm::dmat3 frame = ecefFromLocal(middle);
  std::vector<double> crossings;
  const auto cross = [&](const Path& loop) {
    if (loop.empty()) return;
    glm::dvec3 from = upAt(loop.back().place) * frame;
    for (const Position& vertex : loop) {
      const glm::dvec3 to = upAt(vertex.place) * frame;
      if ((from.y > 0) != (to.y > 0)) {
        const glm::dvec3 at = from + (to - from) * (from.y / (from.y - to.y));
        crossings.push_back(std::atan2(at.x, at.z));
      }
      from = to;
    }
  };
  cross(area.outer);
  std::ranges::for_each(area.holes, cross);
  std::ranges::sort(crossings);
  double widest = 0, angle = 0;
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
    if (crossings[i + 1] - crossings[i] <= widest) continue;
    widest = crossings[i + 1] - crossings[i];
    angle = (crossings[i] + crossings[i + 1]) / 2;
  }
  return placeWithNormal(frame * glm::dvec3(std::sin(angle), 0, std::cos(angle)));
}

// Null if all their paths are empty.
template <class Part, class PathOf>
const Part* longest(const std::vector<Part>& parts, const PathOf& pathOf) {
  const Part* found = nullptr;
  double greatest = -1;
  for (const Part& part : parts) {
    const Path& path = std::invoke(pathOf, part);
    if (path.empty()) continue;
    const double length = parts.size() == 1 ? 0 : roughLength(path);
    if (length <= greatest) continue;
    greatest = length;
    found = &part;
  }
  return found;
}

}  // namespace

std::optional<Position> labelPositionOf(const Figure& figure) {
  if (const Polygon* area = longest(figure.areas, &Polygon::outer)) {
    return Position{placeInside(*area), area->outer.front().height};
  }
  if (const Path* line = longest(figure.lines, std::identity())) {
    Position halfway = line->front();
    roughLength(*line, roughLength(*line) / 2, &halfway);
    return halfway;
  }
  if (figure.points.empty()) return std::nullopt;
  return figure.points.front();
}

}  // namespace tellurion::scene
