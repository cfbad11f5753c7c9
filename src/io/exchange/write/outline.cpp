#include "io/exchange/write/outline.h"

#include <algorithm>

#include "geo/geodesic.h"
#include "io/exchange/write/antimeridian.h"
#include "scene/figures.h"
#include "scene/geometry/footprint.h"

namespace tellurion {
namespace {

using scene::Drawing;
using scene::Path;
using scene::Position;

// How far a straight edge in degrees may stray from the geodesic. What was drawn vertex by vertex
// is given more, so that it mostly leaves with just those vertices.
constexpr double kShapeToleranceMetres = 0.5;
constexpr double kDrawnToleranceMetres = 10;

// A step of 0.01° strays under 0.3 m up to 85°.
bool hasOnlyShortEdges(const Path& path, bool closed) {
  for (std::size_t i = 0; i < scene::countEdges(path, closed); ++i) {
    const LatLon from = path[i].place;
    const LatLon to = path[(i + 1) % path.size()].place;
    const double span =
        std::abs(to.lat.degrees - from.lat.degrees) + std::abs(to.lon.degrees - from.lon.degrees);
    if (span > 0.01 || std::abs(from.lat.degrees) > 85) return false;
  }
  return true;
}

bool densify(scene::Figure& figure, double toleranceMetres, const Ellipsoid& on) {
  bool grown = false;
  forEachPath(figure, [&](Path& path, bool closed) {
    if (hasOnlyShortEdges(path, closed)) return;
    const std::size_t before = path.size();
    path = scene::densified(path, closed, toleranceMetres, on);
    grown |= path.size() != before;
  });
  return grown;
}

void turnAreasToLines(scene::Figure& figure) {
  scene::Figure areas{.areas = std::move(figure.areas)};
  figure.areas.clear();
  forEachPath(areas, [&](Path& loop, bool) {
    loop.push_back(loop.front());
    figure.lines.push_back(std::move(loop));
  });
}

// Heights above ground cannot be told from sea level without the terrain, so they are left out.
void convertHeights(scene::Figure& figure, const Dialect& dialect,
                    const std::function<const Geoid&()>& geoid, Outline& outline) {
  bool anyAbsolute = false;
  bool anyOnGround = false;
  forEachVertex(figure, [&](const Position& at) {
    (at.height.datum == Datum::kGround ? anyOnGround : anyAbsolute) = true;
  });
  if (!anyAbsolute && outline.aloft) return;
  outline.aloft = outline.aloft && !anyOnGround;
  forEachVertex(figure, [&](Position& at) {
    StatedHeight& height = at.height;
    if (height.datum == Datum::kGround || (anyOnGround && !dialect.someHeights)) {
      outline.lostHeights |= height != Position().height;
      height = Position().height;
    } else if (height.datum != dialect.datum) {
      const double seaLevel = geoid().seaLevel(at.place).metres;
      height = {height.metres + (dialect.datum == Datum::kEllipsoid ? seaLevel : -seaLevel),
                dialect.datum};
    }
  });
}

void traceRing(const scene::Ring& ring, const Position& centre, const Dialect& dialect,
               const Ellipsoid& on, Outline& outline, scene::Figure& figure) {
  // A small one stays round.
  figure = scene::figureOf(ring, centre.place,
                           std::clamp(ring.outerMetres / 1000, 0.01, kShapeToleranceMetres), on);
  outline.source = {.points = {centre}};
  outline.extruded = outline.aloft = dialect.forEarth && ring.form == scene::Ring::Form::kCylinder;
  const StatedHeight top = ring.ceiling.value_or(StatedHeight{ring.outerMetres, Datum::kGround});
  forEachVertex(figure, [&](Position& at) { at.height = outline.aloft ? top : Position().height; });
}

// A disc past a hemisphere is traced as wedges, and no valid polygon has parts that share an edge.
// This gives its circles instead, with the disc on their left.
scene::Polygon circlesOf(const scene::Ring& ring, LatLon centre, const Ellipsoid& on) {
  constexpr int kSteps = 7200;  // Their chords stray by 0.3 m at most.
  const auto circle = [&](double metres, double sweep) {
    Path loop;
    loop.reserve(kSteps);
    for (int i = 0; i < kSteps; ++i)
      loop.push_back({destination(centre, {metres, Degrees(sweep * (i + 0.5) / kSteps)}, on)});
    return loop;
  };
  const scene::Footprint print(ring, on);
  scene::Polygon area{circle(print.outer, -360)};
  if (print.inner > 0) area.holes.push_back(circle(print.inner, 360));
  return area;
}

void traceTrack(const scene::Track& track, Geometry& geometry) {
  for (const std::vector<scene::Fix>& fixes : track.segments) {
    Path& line = geometry.figure.lines.emplace_back();
    for (const scene::Fix& fix : fixes) {
      line.push_back(fix.position);
      geometry.times.push_back(fix.time);
    }
  }
}

}  // namespace

void mend(scene::Figure& figure) {
  for (scene::Polygon& area : figure.areas) {
    if (area.outer.size() < 3) figure.lines.push_back(area.outer);
    std::erase_if(area.holes, [](const Path& hole) { return hole.size() < 3; });
  }
  std::erase_if(figure.areas, [](const scene::Polygon& area) { return area.outer.size() < 3; });
  std::erase_if(figure.lines, [](const Path& line) { return line.empty(); });
  forEachVertex(figure, [](Position& at) {
    if (std::abs(at.place.lon.degrees) > 180)
      at.place.lon = Longitude(std::remainder(at.place.lon.degrees, 360));
  });
}

bool isGpsRoute(const scene::Item& item) {
  const auto* drawing = item.as<Drawing>();
  return drawing != nullptr && drawing->kind == Drawing::Kind::kRoute &&
         drawing->figure.lines.size() == 1 && drawing->figure.areas.empty();
}

Outline outlineOf(const scene::Item& item, const Position& centre, const Dialect& dialect,
                  const Ellipsoid& on, const std::function<const Geoid&()>& geoid,
                  Geometry& geometry) {
  Outline outline{.aloft = dialect.forEarth && !item.clamped};
  scene::Figure& figure = geometry.figure;
  const auto* drawing = item.as<Drawing>();
  if (drawing != nullptr && drawing->kind == Drawing::Kind::kText) drawing = nullptr;
  bool isVast = false;
  if (const auto* ring = item.as<scene::Ring>()) {
    traceRing(*ring, centre, dialect, on, outline, figure);
    // Google Earth draws on a globe, where a loop stands for its smaller side.
    isVast = figure.areas.size() > 1 && ring->sweep.degrees >= 360 && !dialect.forEarth;
    if (isVast) figure.areas = {circlesOf(*ring, centre.place, on)};
  } else if (const auto* ground = item.as<scene::GroundImage>()) {
    for (figure.areas.emplace_back(); const LatLon corner : ground->corners)
      figure.areas[0].outer.push_back({corner});
  } else if (drawing != nullptr) {
    figure = scene::figureOf(*drawing, on);
    outline.extruded = drawing->extruded;
    if (figure != drawing->figure || drawing->kind == Drawing::Kind::kSectorGrid)
      outline.source = drawing->figure;
  } else if (item.track && !item.shape) {
    traceTrack(*item.track, geometry);
  }
  mend(figure);
  if (geometry.empty()) figure.points.push_back(centre);

  bool changed = false;
  if (geometry.times.empty() && !(dialect.forGps && isGpsRoute(item))) {
    changed = densify(figure, outline.source ? kShapeToleranceMetres : kDrawnToleranceMetres, on);
  }
  convertHeights(figure, dialect, geoid, outline);
  if (dialect.forGps && !figure.areas.empty()) {
    turnAreasToLines(figure);
    changed = true;
  }
  // Google Earth joins a track's fixes by itself.
  if (!dialect.forGps && !(dialect.forEarth && !geometry.times.empty())) {
    if (isVast) {
      figure.areas = cutLeftOfLoops(std::move(figure.areas[0]));
    } else {
      changed |= cutAtAntimeridian(geometry);
    }
  }
  if (drawing != nullptr && (changed || outline.lostHeights) && !outline.source)
    outline.source = drawing->figure;
  return outline;
}

}  // namespace tellurion
