#include "analysis/field.h"

#include <glm/glm.hpp>

#include "analysis/height_window.h"
#include "base/vectorised.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

using enum Verdict;

constexpr int kRimPoints = 64;
// A frame needs room to be fitted in, however small the field.
constexpr double kFewestFrameCells = 16;

// A radius far beyond the data could reach where its projection fails.
double metresWithGround(const Ground& ground, const SightField& field) {
  const auto near = LocalFrame::around(ground, field.site, 2 * ground.cellMetres());
  if (!near) return field.outerMetres;
  const glm::dmat2 metresFromCells(near->lineAt(1, 0).terms[1], near->lineAt(0, 0).terms[1]);
  const Window extent = ground.extent();
  double farthest = 0;
  for (const int x : {extent.x, extent.x + extent.width}) {
    for (const int y : {extent.y, extent.y + extent.height}) {
      farthest =
          std::max(farthest, glm::length(metresFromCells * (glm::dvec2(x, y) - near->siteCell())));
    }
  }
  return std::min(field.outerMetres, 1.5 * farthest);
}

Window windowOf(const Ground& ground, const SightField& field, double metres) {
  const double step = std::min(field.sweep.degrees, 360.0) / kRimPoints;
  // The rim's chords must lie outside it.
  const double out = metres / std::cos(Degrees(step / 2).radians());
  std::vector<LatLon> places{field.site};
  for (int i = 0; i <= kRimPoints; ++i) {
    places.push_back(destination(
        field.site, {out, Degrees(field.bearing.degrees + (i - kRimPoints / 2.0) * step)},
        ground.ellipsoid()));
    // A sector's sides bend on the grid.
    for (const double side : {-0.5, 0.5}) {
      if (field.sweep.degrees >= 360 || i % 4 != 0) break;
      places.push_back(destination(
          field.site,
          {metres * i / kRimPoints, Degrees(field.bearing.degrees + side * field.sweep.degrees)},
          ground.ellipsoid()));
    }
  }
  std::vector<glm::dvec2> cells(places.size());
  ground.locate(places, cells);
  return common(windowAround(cells, 2), ground.extent());
}

// The field on the site's plane.
struct Outline {
  float inner, outer;  // Squared.
  glm::vec2 ahead;
  float leastCosine;
};

TELLURION_VECTORISED void markRow(const std::array<glm::vec2, LocalFrame::kDegree + 1> terms,
                                  float first, float scale, const Outline outline,
                                  const float* heights, int count, Verdict* __restrict cells) {
  for (int x = 0; x < count; ++x) {
    const float offset = (first + static_cast<float>(x)) * scale;
    float east = 0;
    float north = 0;
    for (int power = LocalFrame::kDegree; power >= 0; --power) {
      east = east * offset + terms[power].x;
      north = north * offset + terms[power].y;
    }
    const float squared = east * east + north * north;
    const float ahead = east * outline.ahead.x + north * outline.ahead.y;
    // Signed squares keep the order, and spare a root.
    const int tests = int{squared <= outline.outer} + int{squared >= outline.inner} +
                      int{!std::isnan(heights[x])} +
                      int{ahead * std::abs(ahead) >= outline.leastCosine * squared};
    cells[x] = tests == 4 ? kHidden : kUnknown;
  }
}

}  // namespace

std::optional<PlacedField> placeField(const Ground& ground, const SightField& field) {
  const double metres = metresWithGround(ground, field);
  const auto frame = LocalFrame::around(ground, field.site,
                                        std::max(metres, kFewestFrameCells * ground.cellMetres()));
  if (!frame) return std::nullopt;
  PlacedField placed{field, *frame, windowOf(ground, field, metres), ground.ellipsoid()};
  placed.field.outerMetres = metres;
  return placed;
}

double PlacedField::reachAt(double metres) const {
  const double radius = radiusOfCurvature(field.site.lat, Degrees(45), on);
  return radius * std::sin(metres / radius);
}

void markField(const PlacedField& placed, int row, const float* heights, std::span<Verdict> cells) {
  const SightField& field = placed.field;
  const double cosine = field.sweep.degrees >= 360 ? -2 : std::cos(field.sweep.radians() / 2);
  const Outline outline{static_cast<float>(std::pow(placed.reachAt(field.innerMetres), 2)),
                        static_cast<float>(std::pow(placed.reachAt(field.outerMetres), 2)),
                        {std::sin(field.bearing.radians()), std::cos(field.bearing.radians())},
                        static_cast<float>(cosine * std::abs(cosine))};
  const glm::dvec2 offset =
      glm::dvec2(placed.window.x, placed.window.y + row) + 0.5 - placed.frame.siteCell();
  const LocalFrame::Line line = placed.frame.lineAt(1, offset.y);
  // Scaled, so that the high powers' terms do not vanish in single precision.
  constexpr double kUnit = 1024;
  std::array<glm::vec2, LocalFrame::kDegree + 1> terms;
  double unit = 1;
  for (int power = 0; power <= LocalFrame::kDegree; ++power, unit *= kUnit)
    terms[power] = line.terms[power] * unit;
  markRow(terms, static_cast<float>(offset.x), 1 / kUnit, outline, heights,
          static_cast<int>(cells.size()), cells.data());
}

double PlacedField::squareMetresAt(glm::dvec2 cell) const {
  const glm::dvec2 offset = cell + glm::dvec2(window.x, window.y) - frame.siteCell();
  const glm::dvec2 sine = frame.at(offset) / on.equatorialRadius;
  return frame.areaAt(offset) / std::sqrt(1 - std::min(glm::dot(sine, sine), 0.5));
}

}  // namespace tellurion
