// Walks along paths, whose vertices are joined by geodesics.
#pragma once

#include "geo/ellipsoid.h"
#include "scene/item.h"

namespace tellurion::scene {

// `share` of the way. Heights of different datums cannot be blended, so the nearer end's is taken.
StatedHeight heightBetween(StatedHeight from, StatedHeight to, double share);
Position between(const Position& from, const Position& to, double share,
                 const Ellipsoid& on = kWgs84);

// `across` runs from the first of four corners to the second, and `down` to the last.
Position positionInQuad(const Path& corners, double across, double down,
                        const Ellipsoid& on = kWgs84);

Path loopOf(const std::array<LatLon, 4>& corners);

double lengthOf(const Path& path, bool closed = false, const Ellipsoid& on = kWgs84);

// The positions at these distances from the start, which do not fall. The path is not empty.
Path positionsAlong(const Path& path, const std::vector<double>& metres,
                    const Ellipsoid& on = kWgs84);

// The mean of a loop's edges on the globe. The loop is not empty.
LatLon middleOf(const Path& loop);

// Calls `visit(path, closed)` for each line, and then each area's outer loop and holes.
template <class FigureType, class Visit>
void forEachPath(FigureType& figure, const Visit& visit) {
  for (auto& line : figure.lines) visit(line, false);
  for (auto& area : figure.areas) {
    visit(area.outer, true);
    for (auto& hole : area.holes) visit(hole, true);
  }
}

// The points, and then the vertices of the paths.
template <class FigureType, class Visit>
void forEachVertex(FigureType& figure, const Visit& visit) {
  for (auto& point : figure.points) visit(point);
  forEachPath(figure, [&](auto& path, bool) {
    for (auto& vertex : path) visit(vertex);
  });
}

// Edge i runs from path[i] to path[(i + 1) % path.size()].
inline std::size_t countEdges(const Path& path, bool closed) {
  return path.size() < 2 ? 0 : path.size() - (closed ? 0 : 1);
}

}  // namespace tellurion::scene
