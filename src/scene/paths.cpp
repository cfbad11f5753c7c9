#include "scene/paths.h"

#include <glm/geometric.hpp>

#include <algorithm>

#include "geo/ellipsoid.h"
#include "geo/geodesic.h"

namespace tellurion::scene {
namespace {

Position along(const Position& from, const Position& to, Course course, double share,
               const Ellipsoid& on) {
  if (share <= 0) return from;
  if (share >= 1) return to;
  return {destination(from.place, {course.metres * share, course.bearing}, on),
          heightBetween(from.height, to.height, share)};
}

}  // namespace

StatedHeight heightBetween(StatedHeight from, StatedHeight to, double share) {
  if (from.datum != to.datum) return share < 0.5 ? from : to;
  return {std::lerp(from.metres, to.metres, share), from.datum};
}

Position between(const Position& from, const Position& to, double share, const Ellipsoid& on) {
  return along(from, to, courseBetween(from.place, to.place, on), share, on);
}

Position positionInQuad(const Path& corners, double across, double down, const Ellipsoid& on) {
  return between(between(corners[0], corners[1], across, on),
                 between(corners[3], corners[2], across, on), down, on);
}

Path loopOf(const std::array<LatLon, 4>& corners) {
  return {{corners[0]}, {corners[1]}, {corners[2]}, {corners[3]}};
}

double lengthOf(const Path& path, bool closed, const Ellipsoid& on) {
  double metres = 0;
  for (std::size_t i = 0; i < countEdges(path, closed); ++i) {
    metres += courseBetween(path[i].place, path[(i + 1) % path.size()].place, on).metres;
  }
  return metres;
}

Path positionsAlong(const Path& path, const std::vector<double>& metres, const Ellipsoid& on) {
  Path found;
  double start = 0;
  for (std::size_t i = 0; i + 1 < path.size() && found.size() < metres.size(); ++i) {
    const Course edge = courseBetween(path[i].place, path[i + 1].place, on);
    while (found.size() < metres.size() && metres[found.size()] < start + edge.metres) {
      found.push_back(
          along(path[i], path[i + 1], edge, (metres[found.size()] - start) / edge.metres, on));
    }
    start += edge.metres;
  }
  found.resize(metres.size(), path.back());
  return found;
}

LatLon middleOf(const Path& loop) {
  glm::dvec3 sum(0), previous = upAt(loop.back().place);
  for (const Position& vertex : loop) {
    const glm::dvec3 up = upAt(vertex.place);
    sum += (up + previous) * glm::distance(up, previous);
    previous = up;
  }
  return glm::length(sum) > 0 ? placeWithNormal(glm::normalize(sum)) : loop.front().place;
}

}  // namespace tellurion::scene
