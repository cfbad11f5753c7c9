// How fans share out the cells of a field.
#pragma once

#include "analysis/fan_rays.h"
#include "analysis/field.h"
#include "analysis/height_window.h"

namespace tellurion {

// Its points and cells are those of the height window, which holds the field's.
class FanLayout {
 public:
  FanLayout(const HeightWindow& heights, const PlacedField& placed);

  glm::ivec2 corner() const { return corner_; }  // Of the field's window.
  double reach() const { return reach_; }
  // A site on a cell's centre is in no fan's columns.
  std::optional<glm::ivec2> ownCell() const;

  // Those that advance along an axis. They share no cell, but a few lie in fans of both axes.
  std::vector<FanRays::Aim> fansAlong(int axis) const;
  // Their legs are whole multiples of kLegUnit strips.
  static constexpr int kLegUnit = 8;
  FanRays raysOf(const FanRays::Aim& aim) const;
  // Of the fan's middle. Nothing if it lies outside the field's sector.
  std::optional<Degrees> bearingOf(const FanRays& rays) const;

  bool holds(const FanRays& rays, int strip) const {
    return rays.column(strip) >= corner_[rays.axis()] && rays.column(strip) < end_[rays.axis()];
  }

  // Calls `visit(cell, lineTo)` for the fan's cells in a strip's column. `lineTo()` gives its line.
  template <class Visit>
  [[gnu::always_inline]] void forEachCell(const FanRays& rays, int strip, Visit visit) const {
    constexpr int kLastRay = kFanRays - 1;
    const FanRays::Leg& leg = rays.legOf(strip);
    const double columns = rays.startOf(strip + 1);
    const auto rowOf = [&](int ray) { return leg.row[ray] + leg.rowRate[ray] * columns; };
    const int side = 1 - rays.axis();
    const double low = rowOf(0);
    const double high = rowOf(kLastRay);
    const int firstRow = std::max(corner_[side], static_cast<int>(std::ceil(low)));
    const int endRow = std::min(end_[side], static_cast<int>(std::ceil(high)));
    if (firstRow >= endRow) return;

    const double raysInARow = kLastRay / (high - low);
    const int column = rays.column(strip);
    for (int row = firstRow; row < endRow; ++row) {
      visit(side == 1 ? glm::ivec2(column, row) : glm::ivec2(row, column), [&] {
        const int ray = std::min(static_cast<int>((row - low) * raysInARow), kLastRay - 1);
        return FanRays::Between{ray, (row - rowOf(ray)) / (rowOf(ray + 1) - rowOf(ray))};
      });
    }
  }

 private:
  const PlacedField& placed_;
  glm::dvec2 site_;
  glm::ivec2 corner_, end_;
  double reach_;
};

}  // namespace tellurion
