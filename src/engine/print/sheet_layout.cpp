#include "engine/print/sheet_layout.h"

#include "analysis/sight.h"
#include "engine/area.h"
#include "scene/figures.h"
#include "scene/paths.h"

namespace tellurion {
namespace {

constexpr double kMargin = 8;  // Office printers leave up to 6 mm blank.
constexpr double kHeading = 10, kCredits = 6;
constexpr glm::dvec2 kGutter(7, 5);  // For the grid's numbers.
constexpr double kFootHeight = 40, kSideWidth = 60, kNorthWidth = 25, kIndexWidth = 28, kGap = 3;
constexpr double kMillimetresInInch = 25.4;

}  // namespace

SheetLayout::SheetLayout(Paper paper, bool landscape)
    : page(paper == Paper::kA4 ? glm::dvec2(210, 297) : glm::dvec2(297, 420)) {
  if (landscape) std::swap(page.x, page.y);
  const double width = page.x - 2 * kMargin;
  heading = {glm::dvec2(kMargin), {width, kHeading}};
  credits = {{kMargin, page.y - kMargin - kCredits}, {width, kCredits}};
  Panel body{{kMargin, heading.bottom()}, {width, credits.top() - heading.bottom()}};
  if (landscape) {
    body.size.x -= kSideWidth + kGap;
    const double left = body.right() + kGap, top = body.top() + kGutter.y;
    notes = {{left, body.bottom() - kFootHeight}, {kSideWidth, kFootHeight}};
    index = {{left, notes.top() - kFootHeight}, {kIndexWidth, kFootHeight - kGap}};
    north = {{notes.right() - kNorthWidth, index.top()}, {kNorthWidth, index.size.y}};
    legend = {{left, top}, {kSideWidth, index.top() - kGap - top}};
  } else {
    body.size.y -= kFootHeight + kGap / 2;
    const double top = body.bottom() + kGap / 2;
    notes = {{body.right() - kSideWidth, top}, {kSideWidth, kFootHeight}};
    north = {{notes.left() - kGap - kNorthWidth, top}, {kNorthWidth, kFootHeight - kGap}};
    index = {{north.left() - kIndexWidth, top}, {kIndexWidth, north.size.y}};
    legend = {{kMargin, top}, {index.left() - kGap - kMargin, kFootHeight}};
  }
  map = {body.topLeft + kGutter, body.size - 2.0 * kGutter};
}

SheetMap::SheetMap(const Panel& panel, LatLon centre, double scale, int dotsPerInch)
    : panel_(panel), centre_(centre), scale_(scale) {
  // Mercator's square is as wide as the centre's parallel is long.
  const glm::dvec2 radii(radiusOfCurvature(centre.lat, Degrees(90)),
                         radiusOfCurvature(centre.lat, Degrees(0)));
  const glm::dvec2 world =
      2 * std::numbers::pi * std::cos(centre.lat.radians()) * radii * 1000.0 / scale;
  window_.worldPixels = std::max(1.0, std::round(world.x / kMillimetresInInch * dotsPerInch));
  pixel_ = world / window_.worldPixels;
  const glm::dvec2 middle =
      onMercator(centre.lat.degrees, centre.lon.degrees) * window_.worldPixels;
  const glm::dvec2 half = panel.size / 2.0 / pixel_;
  window_.topLeft = glm::floor(middle - half);
  window_.size = glm::ceil(middle + half) - window_.topLeft;
  origin_ = panel.middle() - (middle - window_.topLeft) * pixel_;
  window_.topLeft.x -= std::floor(window_.topLeft.x / window_.worldPixels) * window_.worldPixels;
}

glm::dvec2 SheetMap::pointOf(LatLon place) const {
  return origin_ + window_.pixelOf(place) * pixel_;
}

LatLon SheetMap::placeAt(glm::dvec2 point) const {
  LatLon place = window_.placeAt((point - origin_) / pixel_);
  place.lon.degrees = std::remainder(place.lon.degrees, 360);
  return place;
}

Bounds SheetMap::bounds() const {
  const LatLon northWest = placeAt(panel_.topLeft),
               southEast = placeAt(panel_.topLeft + panel_.size);
  return Bounds::between(northWest.lon.degrees, southEast.lat.degrees, southEast.lon.degrees,
                         northWest.lat.degrees);
}

double SheetMap::scaleAt(glm::dvec2 point) const {
  const auto parallel = [](Latitude lat) {
    return radiusOfCurvature(lat, Degrees(90)) * std::cos(lat.radians());
  };
  return scale_ * parallel(placeAt(point).lat) / parallel(centre_.lat);
}

bool SheetMap::fitsOnEarth() const {
  return window_.topLeft.y >= 0 && window_.topLeft.y + window_.size.y <= window_.worldPixels &&
         window_.size.x < window_.worldPixels;
}

SymbolShape shapeOf(const scene::Figure& figure, const std::function<glm::dvec2(LatLon)>& pointOf,
                    double scale) {
  SymbolShape shape{.round = true};
  scene::forEachPath(figure, [&](const scene::Path& path, bool closed) {
    Polyline points;
    // A twentieth of a millimetre on the paper.
    for (const scene::Position& at : scene::densified(path, closed, scale / 20e3))
      points.push_back(pointOf(at.place));
    addPath(shape, points, closed);
  });
  return shape;
}

}  // namespace tellurion
