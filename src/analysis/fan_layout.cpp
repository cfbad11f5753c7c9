#include "analysis/fan_layout.h"

#include <glm/glm.hpp>

namespace tellurion {
namespace {

constexpr int kLastRay = kFanRays - 1;
// Rays lie at most this far apart, in cells at the rim and in slope.
constexpr double kRaySpacing = 1, kWidestSlopeStep = 1.0 / 256;
// Quarters overlap by this much slope, as each bends its diagonal at other points.
constexpr double kOverlap = 2e-3;

}  // namespace

FanLayout::FanLayout(const HeightWindow& heights, const PlacedField& placed)
    : placed_(placed),
      site_(heights.pointOf(placed.frame.siteCell())),
      corner_(heights.pointOf(glm::dvec2(placed.window.x, placed.window.y) + 0.5)),
      end_(corner_ + glm::ivec2(placed.window.width, placed.window.height)),
      reach_(placed.reachAt(placed.field.outerMetres)) {
  // Rounding leaves a site that is meant for a cell's centre a hair off it.
  const glm::dvec2 centre = glm::round(site_);
  site_ = glm::mix(site_, centre, glm::lessThan(glm::abs(site_ - centre), glm::dvec2(1e-4)));
}

std::optional<glm::ivec2> FanLayout::ownCell() const {
  const glm::ivec2 cell(site_);
  if (glm::dvec2(cell) != site_ || glm::clamp(cell, corner_, end_ - 1) != cell) return std::nullopt;
  return cell;
}

std::vector<FanRays::Aim> FanLayout::fansAlong(int axis) const {
  std::vector<FanRays::Aim> aims;
  for (const int sign : {-1, 1}) {
    const double toEdge = sign > 0 ? end_[axis] - site_[axis] : site_[axis] - corner_[axis];
    for (double slope = -1 - kOverlap; slope < 1 + kOverlap;) {
      glm::dvec2 step(slope);
      step[axis] = sign;
      const double toSide =
          slope > 0 ? end_[1 - axis] - site_[1 - axis] : site_[1 - axis] - corner_[1 - axis];
      const double columns = std::min(
          {toEdge, reach_ / glm::length(placed_.frame.at(step)), toSide / std::abs(slope)});
      const double width =
          kLastRay * std::min(kRaySpacing / std::max(columns, 1.0), kWidestSlopeStep);
      aims.push_back({axis, sign, slope, std::min(slope + width, 1 + kOverlap)});
      slope = aims.back().lastSlope;
    }
  }
  return aims;
}

FanRays FanLayout::raysOf(const FanRays::Aim& aim) const {
  // Between knots a ray strays from its geodesic by about a thousandth of a cell.
  const bool fine = placed_.frame.areaAt({0, 0}) < 60 * 60;
  return {placed_.frame, site_, aim, kLegUnit * (fine ? 4 : 1)};
}

std::optional<Degrees> FanLayout::bearingOf(const FanRays& rays) const {
  const glm::dvec2 middle = rays.direction(kFanRays / 2);
  const Degrees bearing = Degrees::fromRadians(std::atan2(middle.x, middle.y));
  const Degrees width =
      Degrees::fromRadians(glm::distance(rays.direction(0), rays.direction(kLastRay)));
  const SightField& field = placed_.field;
  if (std::abs(std::remainder(bearing.degrees - field.bearing.degrees, 360)) >
      field.sweep.degrees / 2 + width.degrees)
    return std::nullopt;
  return bearing;
}

}  // namespace tellurion
