#include "analysis/fan_rays.h"

#include <glm/geometric.hpp>

#include <bit>

#include "base/vectorised.h"

namespace tellurion {
namespace {

struct Knots {
  PerRay<double> offset, reach;
};

// Newton's method on the distance to the side of each ray. The map is nearly linear.
TELLURION_VECTORISED void meet(const LocalFrame::Line line, const PerRay<double>& east,
                               const PerRay<double>& north, Knots& __restrict knots) {
  for (int step = 0; step < 2; ++step) {
    for (int ray = 0; ray < kFanRays; ++ray) {
      const glm::dvec2 point = line.at(knots.offset[ray]);
      const glm::dvec2 slope = line.slopeAt(knots.offset[ray]);
      const double change = (point.y * east[ray] - point.x * north[ray]) /
                            (slope.x * north[ray] - slope.y * east[ray]);
      knots.offset[ray] += change;
      knots.reach[ray] =
          (point.x + change * slope.x) * east[ray] + (point.y + change * slope.y) * north[ray];
    }
  }
}

}  // namespace

FanRays::FanRays(const LocalFrame& frame, glm::dvec2 site, const Aim& aim, int legStrips)
    : frame_(frame),
      site_(site),
      aim_(aim),
      legShift_(std::countr_zero(static_cast<unsigned>(legStrips))),
      firstColumn_(aim.sign * (static_cast<int>(std::floor(aim.sign * site[aim.axis])) + 1)),
      firstWidth_(std::abs(firstColumn_ - site[aim.axis])) {
  const glm::dvec2 ahead = frame.lineAt(1 - aim.axis, 0).terms[1] * static_cast<double>(aim.sign);
  const glm::dvec2 aside = frame.lineAt(aim.axis, 0).terms[1];
  for (int ray = 0; ray < kFanRays; ++ray) {
    // Exact at both ends, so that neighbouring fans share a ray to the last bit.
    slopes_[ray] = std::lerp(aim.firstSlope, aim.lastSlope, ray / (kFanRays - 1.0));
    const glm::dvec2 direction = glm::normalize(ahead + slopes_[ray] * aside);
    east_[ray] = direction.x;
    north_[ray] = direction.y;
  }
}

void FanRays::extendTo(int strip) {
  const double siteRow = site_[1 - aim_.axis];
  for (auto index = static_cast<int>(legs_.size()); index <= strip >> legShift_; ++index) {
    const double start = startOf(index << legShift_);
    const double end = startOf((index + 1) << legShift_);
    Leg leg = index > 0 ? legs_.back() : Leg{.rowRate = slopes_};
    if (index == 0) leg.row.fill(siteRow);
    Knots knots;
    for (int ray = 0; ray < kFanRays; ++ray)
      knots.offset[ray] = leg.row[ray] + leg.rowRate[ray] * end - siteRow;
    meet(frame_.lineAt(aim_.axis, aim_.sign * end), east_, north_, knots);
    const double perColumn = 1 / (end - start);
    const auto turn = [&](double& origin, double& rate, double atEnd) {
      const double atStart = origin + rate * start;
      rate = (atEnd - atStart) * perColumn;
      origin = atStart - rate * start;
    };
    for (int ray = 0; ray < kFanRays; ++ray) {
      turn(leg.row[ray], leg.rowRate[ray], siteRow + knots.offset[ray]);
      turn(leg.reach[ray], leg.reachRate[ray], knots.reach[ray]);
    }
    legs_.push_back(leg);
  }
}

FanRays::Crossing FanRays::crossing(int strip, Between line) const {
  const Leg& leg = legOf(strip);
  const glm::dvec2 columns(startOf(strip), startOf(strip + 1));
  const glm::dvec2 rows = line.of(leg.row) + line.of(leg.rowRate) * columns;
  const glm::dvec2 reaches = line.of(leg.reach) + line.of(leg.reachRate) * columns;
  const glm::dvec2 along(strip == 0 ? site_[aim_.axis] : column(strip - 1), column(strip));
  if (aim_.axis == 0) return {{along[0], rows[0]}, {along[1], rows[1]}, reaches[0], reaches[1]};
  return {{rows[0], along[0]}, {rows[1], along[1]}, reaches[0], reaches[1]};
}

}  // namespace tellurion
