#include "io/exchange/write/antimeridian.h"

#include <algorithm>
#include <map>

namespace tellurion {
namespace {

using scene::Path;
using scene::Polygon;
using scene::Position;

double lonOf(const Position& at) {
  return at.place.lon.degrees;
}
double latOf(const Position& at) {
  return at.place.lat.degrees;
}
bool isOnSeam(const Position& at) {
  return std::abs(lonOf(at)) == 180;
}
bool isAtPole(const Position& at) {
  return std::abs(latOf(at)) == 90;
}

bool crosses(const Position& from, const Position& to) {
  return std::abs(lonOf(to) - lonOf(from)) > 180 && !(isAtPole(from) && isAtPole(to));
}

bool crosses(const Path& path, bool closed) {
  for (std::size_t i = 0; i < scene::countEdges(path, closed); ++i) {
    if (crosses(path[i], path[(i + 1) % path.size()])) return true;
  }
  return false;
}

// A vertex on the seam takes the side of the one before it, so that touching is no crossing.
void takeSides(Path& path, bool closed) {
  const auto inside = std::ranges::find_if_not(path, isOnSeam);
  double side = inside == path.end() ? 1 : lonOf(*inside);
  const std::size_t start = closed ? inside - path.begin() : 0;
  for (std::size_t i = 0; i < path.size(); ++i) {
    Position& at = path[(start + i) % path.size()];
    if (isOnSeam(at)) at.place.lon = Longitude(std::copysign(180.0, side));
    side = lonOf(at);
  }
}

// `times` is empty, or has one for each vertex, and gains those of the new ones.
std::vector<Path> piecesOf(const Path& path, std::vector<scene::Time>& times) {
  std::vector<Path> pieces{{path[0]}};
  for (std::size_t i = 1, added = 0; i < path.size(); ++i) {
    const Position& from = path[i - 1];
    if (crosses(from, path[i])) {
      const double seam = std::copysign(180.0, lonOf(from));
      const double east = lonOf(path[i]) + 2 * seam - lonOf(from);
      const double share = east == 0 ? 0 : (seam - lonOf(from)) / east;
      Position at = scene::between(from, path[i], share);
      at.place = latLon(std::lerp(latOf(from), latOf(path[i]), share), seam);
      const bool isNew = at.place != from.place;
      if (isNew) pieces.back().push_back(at);
      at.place.lon = Longitude(-seam);
      pieces.push_back({at});
      if (!times.empty()) {
        const auto next = times.begin() + static_cast<std::ptrdiff_t>(i + added);
        const scene::Time time = next[-1] + (next[0] - next[-1]) * share;
        times.insert(next, isNew ? 2 : 1, time);
        added += isNew ? 2 : 1;
      }
    }
    pieces.back().push_back(path[i]);
  }
  return pieces;
}

// Positive if it runs anticlockwise on the plane.
double planeArea(const Path& loop) {
  double sum = 0;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const Position& next = loop[(i + 1) % loop.size()];
    sum += (lonOf(loop[i]) - lonOf(next)) * (latOf(loop[i]) + latOf(next) - 2 * latOf(loop[0]));
  }
  return sum;
}

bool hasSmallerSideOnLeft(const Path& loop) {
  double turn = 0;
  double area = 0;  // Of what lies between the loop and the equator, in degrees times sines.
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const Position& next = loop[(i + 1) % loop.size()];
    const double east = std::remainder(lonOf(next) - lonOf(loop[i]), 360);
    turn += east;
    area -= east * (std::sin(loop[i].place.lat.radians()) + std::sin(next.place.lat.radians())) / 2;
  }
  return std::remainder(area + 360 * std::round(turn / 360), 720) > 0;
}

void reverse(Path& loop) {
  std::reverse(loop.begin() + 1, loop.end());
}

bool contains(const Path& loop, const Position& at) {
  bool inside = false;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const Position& a = loop[i];
    const Position& b = loop[(i + 1) % loop.size()];
    if ((latOf(a) > latOf(at)) == (latOf(b) > latOf(at))) continue;
    inside ^=
        lonOf(at) < std::lerp(lonOf(a), lonOf(b), (latOf(at) - latOf(a)) / (latOf(b) - latOf(a)));
  }
  return inside;
}

// How far anticlockwise round the plane's two side edges, from its bottom right corner.
double alongBorder(const Position& at) {
  return lonOf(at) > 0 ? latOf(at) + 90 : 270 - latOf(at);
}

// Appends the corners of the plane that are passed, and the middles of its top and bottom.
void followBorder(double from, double to, Path& loop) {
  if (to < from) to += 360;
  for (const double corner : {180.0, 360.0, 540.0}) {
    if (from >= corner || to <= corner) continue;
    const double side = corner == 360 ? -1 : 1;
    for (const double lon : {180.0, 0.0, -180.0})
      loop.push_back({latLon(90 * side, lon * side), loop.back().height});
  }
}

// Each piece has the inside on its left, so it is joined to the next one anticlockwise.
std::vector<Polygon> joined(std::multimap<double, Path> pieces) {
  std::vector<Polygon> areas;
  while (!pieces.empty()) {
    const auto first = pieces.begin();
    Path loop = first->second;
    for (;;) {
      const double end = alongBorder(loop.back());
      auto next = pieces.lower_bound(end);
      if (next == pieces.end()) next = first;
      followBorder(end, next->first, loop);
      if (next == first) break;
      loop.insert(loop.end(), next->second.begin(), next->second.end());
      pieces.erase(next);
    }
    pieces.erase(first);
    if (loop.size() >= 3) areas.push_back({std::move(loop)});
  }
  return areas;
}

// Along the seam the ends and starts of pieces take turns, unless a hole lies outside its area or
// in another hole.
bool takeTurns(const std::multimap<double, Path>& pieces) {
  std::vector<std::pair<double, bool>> marks;
  for (const auto& [start, piece] : pieces) {
    marks.emplace_back(start, true);
    marks.emplace_back(alongBorder(piece.back()), false);
  }
  std::ranges::sort(marks);
  return std::ranges::adjacent_find(marks, {}, &std::pair<double, bool>::second) == marks.end();
}

// Unless it is `oriented`, each loop stands for its smaller side.
std::vector<Polygon> cut(Polygon area, bool oriented) {
  const StatedHeight height = area.outer[0].height;
  std::multimap<double, Path> pieces;  // By where they start.
  std::vector<Polygon> areas;
  std::vector<Path> holes;
  const auto add = [&](Path& loop, bool isHole) {
    takeSides(loop, true);
    if (!oriented && hasSmallerSideOnLeft(loop) == isHole) reverse(loop);
    if (!crosses(loop, true)) {
      const bool isGap = oriented ? planeArea(loop) < 0 : isHole;
      (isGap ? holes.emplace_back() : areas.emplace_back().outer) = std::move(loop);
      return;
    }
    loop.push_back(loop.front());
    std::vector<scene::Time> untimed;
    std::vector<Path> parts = piecesOf(loop, untimed);
    parts.back().insert(parts.back().end(), parts[0].begin() + 1, parts[0].end());
    std::multimap<double, Path> more = pieces;
    for (std::size_t i = 1; i < parts.size(); ++i) more.emplace(alongBorder(parts[i][0]), parts[i]);
    if (oriented || !isHole || (!pieces.empty() && takeTurns(more))) pieces = std::move(more);
  };
  add(area.outer, false);
  for (Path& hole : area.holes) add(hole, true);
  std::ranges::move(joined(std::move(pieces)), std::back_inserter(areas));
  if (oriented && areas.empty()) {
    Path& world = areas.emplace_back().outer;
    world.push_back({latLon(0, 180), height});
    followBorder(90, 450, world);
  }
  for (Path& hole : holes) {
    const auto around = std::ranges::find_if(
        areas, [&](const Polygon& one) { return contains(one.outer, hole[0]); });
    if (around != areas.end()) around->holes.push_back(std::move(hole));
  }
  return areas;
}

// A pole is a line on the plane, which is reached and left along meridians.
void spreadPoles(Path& loop) {
  if (std::ranges::none_of(loop, isAtPole)) return;
  Path spread;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const Position& before = loop[(i + loop.size() - 1) % loop.size()];
    const Position& after = loop[(i + 1) % loop.size()];
    spread.push_back(loop[i]);
    if (!isAtPole(loop[i]) || isAtPole(before) || isAtPole(after)) continue;
    // It stops a centimetre short, so that the step along it may cross the seam.
    const double lat = latOf(loop[i]) * (1 - 1e-9);
    spread.back().place = latLon(lat, lonOf(before));
    spread.push_back({latLon(lat, lonOf(after)), loop[i].height});
  }
  loop = std::move(spread);
}

}  // namespace

std::vector<Polygon> cutLeftOfLoops(Polygon area) {
  spreadPoles(area.outer);
  return cut(std::move(area), true);
}

bool cutAtAntimeridian(Geometry& geometry) {
  scene::Figure& figure = geometry.figure;
  for (Polygon& area : figure.areas) spreadPoles(area.outer);
  bool any = false;
  forEachPath(figure, [&](const Path& path, bool closed) { any = any || crosses(path, closed); });
  if (!any) {
    for (Polygon& area : figure.areas) {
      if (planeArea(area.outer) < 0) reverse(area.outer);
      for (Path& hole : area.holes) {
        if (planeArea(hole) > 0) reverse(hole);
      }
    }
    return false;
  }
  Geometry whole{{.points = std::move(figure.points)}};
  auto time = geometry.times.begin();
  for (Path& line : figure.lines) {
    const auto count = static_cast<std::ptrdiff_t>(geometry.times.empty() ? 0 : line.size());
    std::vector<scene::Time> times(time, time + count);
    time += count;
    takeSides(line, false);
    std::ranges::move(piecesOf(line, times), std::back_inserter(whole.figure.lines));
    whole.times.insert(whole.times.end(), times.begin(), times.end());
  }
  for (Polygon& area : figure.areas)
    std::ranges::move(cut(std::move(area), false), std::back_inserter(whole.figure.areas));
  geometry = std::move(whole);
  return true;
}

}  // namespace tellurion
