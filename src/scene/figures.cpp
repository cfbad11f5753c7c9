// The figures of drawings. geometry/ has those of rings, and the bounds.
#include "scene/figures.h"

#include <algorithm>
#include <utility>

#include "geo/ellipsoid.h"
#include "geo/geodesic.h"
#include "scene/geometry/swath.h"
#include "scene/paths.h"

namespace tellurion::scene {
namespace {

// Null unless it is a sector grid.
const Path* cornersOf(const Drawing& drawing) {
  const auto& areas = drawing.figure.areas;
  const bool isGrid =
      drawing.kind == Drawing::Kind::kSectorGrid && !areas.empty() && areas[0].outer.size() == 4;
  return isGrid ? &areas[0].outer : nullptr;
}

Figure cellsOf(const Path& corners, int rows, int columns, const Ellipsoid& on) {
  Figure cells;
  Path above, below;
  for (int row = 0; row <= rows; ++row) {
    above = std::exchange(below, {});
    for (int column = 0; column <= columns; ++column) {
      below.push_back(positionInQuad(corners, 1.0 * column / columns, 1.0 * row / rows, on));
      if (row == 0 || column == 0) continue;
      cells.areas.push_back({{above[column - 1], above[column], below[column], below[column - 1]}});
    }
  }
  return cells;
}

// A to Z, and then AA.
std::string lettersOf(int row) {
  return (row < 26 ? "" : lettersOf(row / 26 - 1)) + static_cast<char>('A' + row % 26);
}

bool isStraightInDegrees(LatLon from, LatLon to, double tolerance, const Ellipsoid& on) {
  const Degrees north(to.lat.degrees - from.lat.degrees);
  const Degrees east(std::remainder(to.lon.degrees - from.lon.degrees, 360));
  // Most edges pass this bound, which needs no geodesic.
  const double length =
      on.equatorialRadius * (std::abs(north.radians()) + std::abs(east.radians()));
  if (length * std::abs(east.radians()) / 2 <= tolerance || std::isnan(length)) return true;

  const Course edge = courseBetween(from, to, on);
  // Across the equator a geodesic is an S, whose middle does not stray.
  return std::ranges::all_of(std::array{0.5, 0.2, 0.8}, [&](double share) {
    const LatLon straight =
        latLon(from.lat.degrees + north.degrees * share, from.lon.degrees + east.degrees * share);
    const LatLon curved = destination(from, {edge.metres * share, edge.bearing}, on);
    return courseBetween(straight, curved, on).metres < 0.8 * tolerance;
  });
}

// Adds what lies between them.
void bisect(const Position& from, const Position& to, double tolerance, Path& path,
            const Ellipsoid& on) {
  if (isStraightInDegrees(from.place, to.place, tolerance, on)) return;
  const Position middle = between(from, to, 0.5, on);
  bisect(from, middle, tolerance, path, on);
  path.push_back(middle);
  bisect(middle, to, tolerance, path, on);
}

}  // namespace

Figure figureOf(const Drawing& drawing, const Ellipsoid& on) {
  if (const Path* corners = cornersOf(drawing))
    return cellsOf(*corners, drawing.rows, drawing.columns, on);
  if (drawing.widthMetres > 0 && drawing.kind == Drawing::Kind::kCorridor) {
    return {.areas = corridorAlong(drawing.figure.lines, drawing.widthMetres, on)};
  }
  if (drawing.widthMetres > 0 && drawing.kind == Drawing::Kind::kArrow) {
    return {.areas = arrowsAlong(drawing.figure.lines, drawing.widthMetres, on)};
  }
  return drawing.figure;
}

Path densified(const Path& path, bool closed, double toleranceMetres, const Ellipsoid& on) {
  Path dense;
  dense.reserve(path.size());
  for (std::size_t i = 0; i < path.size(); ++i) {
    dense.push_back(path[i]);
    if (i < countEdges(path, closed))
      bisect(path[i], path[(i + 1) % path.size()], std::max(toleranceMetres, 1e-3), dense, on);
  }
  return dense;
}

std::vector<PartName> partNamesOf(const Drawing& drawing, const Ellipsoid& on) {
  std::vector<PartName> names;
  if (const Path* corners = cornersOf(drawing)) {
    for (int row = 0; row < drawing.rows; ++row) {
      for (int column = 0; column < drawing.columns; ++column) {
        names.push_back({lettersOf(row) + std::to_string(column + 1),
                         positionInQuad(*corners, (column + 0.5) / drawing.columns,
                                        (row + 0.5) / drawing.rows, on)});
      }
    }
    return names;
  }
  auto name = drawing.waypointNames.begin();
  for (const Path& line : drawing.figure.lines) {
    for (std::size_t i = 0; i < line.size() && name != drawing.waypointNames.end(); ++i, ++name) {
      if (!name->empty()) names.push_back({*name, line[i]});
    }
  }
  return names;
}

}  // namespace tellurion::scene
