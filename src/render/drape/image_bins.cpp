#include "render/drape/image_bins.h"

#include <glm/matrix.hpp>

#include "render/drape/quadratic.h"

namespace tellurion {
namespace {

using Corners = std::array<glm::dvec2, 4>;  // Longitude and latitude.

constexpr double kBorderStepDegrees = 0.25;

double cross2(glm::dvec2 a, glm::dvec2 b) {
  return a.x * b.y - a.y * b.x;
}

// Sides take the short way round, unless only the long way keeps the corners anticlockwise, as in
// a picture of half the world or more.
Corners cornersOf(const scene::GroundImage& image) {
  Corners corners;
  for (std::size_t i = 0; i < 4; ++i) {
    const LatLon corner = image.corners[i];
    const double beside = i == 0 ? corner.lon.degrees : corners[i - 1].x;
    corners[i] = {beside + std::remainder(corner.lon.degrees - beside, 360), corner.lat.degrees};
  }
  if (corners[0].x == corners[3].x || std::abs(corners[0].x - corners[3].x) == 360) {
    corners[3].x = corners[0].x;
    corners[2].x = corners[1].x + std::remainder(corners[2].x - corners[1].x, 360);
    if (corners[3].y > corners[0].y && corners[1].x <= corners[0].x) {
      corners[1].x += 360;
      corners[2].x += 360;
    }
  }
  return corners;
}

// From the picture, whose y runs down from 0 to 1, to degrees from its top left corner (Heckbert,
// "Fundamentals of texture mapping and image warping", 1989, section 2.2.3).
glm::dmat3 degreesFromPicture(const Corners& corners) {
  const auto& [bottomLeft, bottomRight, topRight, topLeft] = corners;
  const glm::dvec2 warp = topLeft - topRight + bottomRight - bottomLeft;
  const glm::dvec2 right = topRight - bottomRight;
  const glm::dvec2 bottom = bottomLeft - bottomRight;
  const double g = cross2(warp, bottom) / cross2(right, bottom);
  const double h = cross2(right, warp) / cross2(right, bottom);
  return {{(topRight - topLeft) * (1 + g), g}, {(bottomLeft - topLeft) * (1 + h), h}, {0, 0, 1}};
}

}  // namespace

scene::Path borderOf(const scene::GroundImage& image) {
  const Corners corners = cornersOf(image);
  scene::Path border;
  for (std::size_t i = 0; i < 4; ++i) {
    const glm::dvec2 run = corners[(i + 1) % 4] - corners[i];
    const int steps = 1 + static_cast<int>(glm::length(run) / kBorderStepDegrees);
    for (int step = 0; step < steps; ++step) {
      const glm::dvec2 point = corners[i] + run * (1.0 * step / steps);
      border.push_back({latLon(point.y, point.x)});
    }
  }
  border.push_back(border.front());
  return border;
}

void binImage(const scene::GroundImage& image, const Paint& paint, const CellGrid& grid,
              Bins& bins) {
  const Corners corners = cornersOf(image);
  const glm::dmat3 forward = degreesFromPicture(corners);
  if (!std::isnormal(glm::determinant(forward))) return;
  const glm::dmat3 pictureFromDegrees = glm::inverse(forward);
  ChartBox degrees;
  for (const glm::dvec2 corner : corners) degrees = degrees.with(corner);
  const double middleLon = (degrees.low.x + degrees.high.x) / 2;

  for (int index = 0; index < grid.side * grid.side; ++index) {
    const glm::ivec2 cell(index % grid.side, index / grid.side);
    forEachSmoothPart(grid, cell, [&](const SamplePatch& stencil, int flags) {
      const auto degreesAt = [&](glm::dvec2 point, double beside) {
        const LatLon place = grid.placeAt(point);
        return glm::dvec2(beside + std::remainder(place.lon.degrees - beside, 360),
                          place.lat.degrees);
      };
      const double lon = degreesAt(stencil.centre, middleLon).x;
      const auto fit =
          Quadratic<glm::dvec2>::fit([&](glm::dvec2 p) { return degreesAt(p, lon); }, stencil)
              .about(glm::dvec2(cell) + 0.5);
      const glm::dvec2 extent = glm::abs(fit.x) + glm::abs(fit.y);
      if (!degrees.meets({fit.constant - extent, fit.constant + extent})) return;
      for (int axis = 0; axis < 3; ++axis) {
        const auto term = [&](glm::dvec2 value, double w = 0) {
          return (pictureFromDegrees * glm::dvec3(value, w))[axis];
        };
        addBound(bins,
                 {fit.origin, term(fit.constant - corners[3], 1), term(fit.x), term(fit.y),
                  term(fit.xx), term(fit.xy), term(fit.yy)},
                 1);
      }
      bins.endEntry(cell, {.fill = paint.fill}, flags | glsl::kBounded);
    });
  }
}

}  // namespace tellurion
