#include "scene/measure.h"

#include <algorithm>

#include "geo/geodesic.h"
#include "geo/geodesic_area.h"
#include "geo/map_grids.h"
#include "scene/figures.h"
#include "scene/geometry/footprint.h"
#include "scene/motion.h"

namespace tellurion::scene {
namespace {

double squareMetresOf(const Path& loop, const Ellipsoid& on) {
  std::vector<LatLon> places(loop.size());
  std::ranges::transform(loop, places.begin(), &Position::place);
  return enclosedSquareMetres(places, on);
}

Measures measuresOf(const std::vector<Polygon>& areas, const Ellipsoid& on) {
  Measures measures;
  for (const Polygon& area : areas) {
    measures.area += squareMetresOf(area, on);
    measures.perimeter += perimeterOf(area, on);
  }
  return measures;
}

Measures measuresOf(const Ring& ring, LatLon centre, const Ellipsoid& on) {
  const Footprint print(ring, on);
  const Figure figure = figureOf(ring, centre, print.outer * 1e-6, on);
  Measures measures = measuresOf(figure.areas, on);
  // The cuts between its areas are no edges.
  const auto cuts = figure.areas.size() < 2 ? 0 : figure.areas.size() - (print.isWhole() ? 0 : 1);
  measures.perimeter -= 2 * static_cast<double>(cuts) * (print.outer - print.inner);
  return measures;
}

Degrees fromZeroTo360(double degrees) {
  return Degrees(std::fmod(std::remainder(degrees, 360) + 360, 360));
}

}  // namespace

double squareMetresOf(const Polygon& area, const Ellipsoid& on) {
  double inside = squareMetresOf(area.outer, on);
  for (const Path& hole : area.holes) inside -= squareMetresOf(hole, on);
  return std::max(inside, 0.0);
}

double perimeterOf(const Polygon& area, const Ellipsoid& on) {
  double metres = lengthOf(area.outer, true, on);
  for (const Path& hole : area.holes) metres += lengthOf(hole, true, on);
  return metres;
}

Measures measuresOf(const Scene& scene, const Item& item, Time time) {
  const Ellipsoid& on = scene.settings.home.ellipsoid;
  Measures measures;
  if (const auto* ring = item.as<Ring>())
    measures = measuresOf(*ring, positionAt(scene, item, time).place, on);
  if (const auto* image = item.as<GroundImage>())
    measures = measuresOf({Polygon{loopOf(image->corners)}}, on);
  if (const auto* drawing = item.as<Drawing>()) {
    const bool isGrid = drawing->kind == Drawing::Kind::kSectorGrid;
    measures = measuresOf(isGrid ? drawing->figure.areas : figureOf(*drawing, on).areas, on);
    for (const Path& line : drawing->figure.lines) measures.length += lengthOf(line, false, on);
  }
  if (measures.length > 0 || !item.track) return measures;
  for (const std::vector<Fix>& fixes : item.track->segments) {
    Path path(fixes.size());
    std::ranges::transform(fixes, path.begin(), &Fix::position);
    measures.length += lengthOf(path, false, on);
  }
  return measures;
}

Bearings bearingsBetween(LatLon from, LatLon to, const Ellipsoid& on) {
  const Degrees bearing = courseBetween(from, to, on).bearing;
  if (on != kWgs84) return {fromZeroTo360(bearing.degrees), fromZeroTo360(bearing.degrees)};
  // The grids are conformal, so a short step along the geodesic has its bearing on them.
  const UtmZone zone = utmZoneAt(from);
  const GridPoint start = toUtm(destination(from, {-1, bearing}), zone);
  const GridPoint end = toUtm(destination(from, {1, bearing}), zone);
  const auto onGrid =
      Degrees::fromRadians(std::atan2(end.easting - start.easting, end.northing - start.northing));
  return {fromZeroTo360(bearing.degrees), fromZeroTo360(onGrid.degrees)};
}

}  // namespace tellurion::scene
