// A face's chart is the plane of its root tile's uv. The Mercator chart repeats every 1 along x.
#pragma once

#include <glm/common.hpp>

#include <cmath>
#include <limits>

#include "geo/tiling.h"

namespace tellurion {

// Mercator's y is cut off this far beyond its face, at 89°.
inline constexpr double kChartOverhang = 0.25;

inline glm::dvec2 onChart(Face face, LatLon place) {
  if (face != Face::kMercator) return uvInTile({.face = face}, place);
  const double north = std::atanh(std::sin(place.lat.radians())) / (2 * std::numbers::pi);
  return {place.lon.degrees / 360 + 0.5,
          glm::clamp(0.5 - north, -kChartOverhang, 1 + kChartOverhang)};
}

// Of the point's repeats, the one nearest to `beside`.
inline glm::dvec2 onChart(Face face, LatLon place, glm::dvec2 beside) {
  glm::dvec2 point = onChart(face, place);
  if (face == Face::kMercator) point.x -= std::round(point.x - beside.x);
  return point;
}

struct ChartBox {
  glm::dvec2 low{std::numeric_limits<double>::infinity()};
  glm::dvec2 high{-std::numeric_limits<double>::infinity()};

  bool empty() const { return low.x > high.x; }
  ChartBox with(const ChartBox& other) const {
    return {glm::min(low, other.low), glm::max(high, other.high)};
  }
  ChartBox with(glm::dvec2 point) const { return with(ChartBox{point, point}); }
  ChartBox grown(double margin) const { return {low - margin, high + margin}; }

  bool meets(const ChartBox& other) const {
    return low.x <= other.high.x && high.x >= other.low.x && low.y <= other.high.y &&
           high.y >= other.low.y;
  }
  // On the Mercator chart.
  bool meetsAnyRepeatOf(const ChartBox& other) const {
    return low.y <= other.high.y && high.y >= other.low.y &&
           std::ceil(low.x - other.high.x) <= high.x - other.low.x;
  }
};

}  // namespace tellurion
