#pragma once

#include "render/drape/bins.h"
#include "render/drape/cell_grid.h"

namespace tellurion {

// Where a function is sampled: within `radius` of `centre` along each axis.
struct SamplePatch {
  glm::dvec2 centre;
  double radius;
};

// A function of a point in a tile, to second order about `origin`.
template <class Value>
struct Quadratic {
  glm::dvec2 origin;
  Value constant, x, y, xx, xy, yy;

  // By central differences.
  template <class Function>
  static Quadratic fit(const Function& function, const SamplePatch& stencil) {
    const double h = stencil.radius;
    const Value middle = function(stencil.centre);
    const auto at = [&](double u, double v) {
      return function(stencil.centre + h * glm::dvec2(u, v)) - middle;
    };
    const Value right = at(1, 0), left = at(-1, 0), down = at(0, 1), up = at(0, -1);
    return {stencil.centre,
            middle,
            (right - left) / (2 * h),
            (down - up) / (2 * h),
            (right + left) / (2 * h * h),
            (at(1, 1) + at(-1, -1) - right - left - down - up) / (2 * h * h),
            (down + up) / (2 * h * h)};
  }

  Value operator()(glm::dvec2 point) const {
    const glm::dvec2 p = point - origin;
    return constant + (x + xx * p.x + xy * p.y) * p.x + (y + yy * p.y) * p.y;
  }

  Quadratic about(glm::dvec2 point) const {
    const glm::dvec2 p = point - origin;
    return {
        point, (*this)(point), x + xx * (2 * p.x) + xy * p.y, y + yy * (2 * p.y) + xy * p.x, xx, xy,
        yy};
  }
};

// A fit to a mapping over a square of cells. Nothing if it errs by more than `tolerance`.
template <class Function>
std::optional<Quadratic<glm::dvec2>> patchOver(const Function& function, const CellGrid& grid,
                                               glm::ivec2 corner, int size, double tolerance) {
  if (grid.creaseIn(corner, size) != 0) return std::nullopt;
  const SamplePatch square{glm::dvec2(corner) + size / 2.0, size / 2.0};
  const auto patch = Quadratic<glm::dvec2>::fit(function, square);
  for (const glm::dvec2 probe : {glm::dvec2(1, -1), {-0.6, 0.6}, {0.6, 0.6}}) {
    const glm::dvec2 point = square.centre + square.radius * probe;
    if (glm::distance(patch(point), function(point)) > tolerance) return std::nullopt;
  }
  return patch;
}

// As a bound in cell_format.h. Its origin is the cell's centre.
inline void addBound(Bins& bins, const Quadratic<double>& bound, double scale,
                     bool widens = false) {
  bins.addTexel({bound.constant * scale, bound.x * scale, bound.y * scale, widens ? 1 : 0});
  bins.addTexel(glm::dvec4(bound.xx, bound.xy, bound.yy, 0) * scale);
}

// Calls `visit(stencil, flags)` for a cell, or for each side of a crease in it.
template <class Visit>
void forEachSmoothPart(const CellGrid& grid, glm::ivec2 cell, const Visit& visit) {
  const glm::dvec2 centre = glm::dvec2(cell) + 0.5;
  const int crease = grid.creaseIn(cell, 1);
  if (crease == 0) return visit(SamplePatch{centre, 0.5}, 0);
  const glm::dvec2 toRight(0.21, (crease & glsl::kRisingCrease) != 0 ? 0.21 : -0.21);
  visit(SamplePatch{centre + toRight, 0.2}, crease);
  visit(SamplePatch{centre - toRight, 0.2}, crease | glsl::kLeftHalf);
}

}  // namespace tellurion
