#include "analysis/fan_horizon.h"

#include "base/vectorised.h"

namespace tellurion {
namespace {

constexpr int kLastRay = kFanRays - 1;
// What single precision may lose of a height, and of a position in cells.
constexpr float kRoundingMetres = 4e-3F, kRoundingCells = 2e-5F;

// One strip, for every ray. Rows count from the one that `near` and `far` point to.
struct Strip {
  const float *near, *far;  // The columns on either side.
  int rowStride;
  float start;  // How far across it the rays begin.
  PerRay<float> fromRow, toRow, nearReach, farReach;
};

TELLURION_VECTORISED void traceRays(const Strip& strip, const Sight<float> sight,
                                    float inverseRadius, PerRay<float>& __restrict slopes) {
  PerRay<float> entered{};
  slopes.fill(std::numeric_limits<float>::lowest());
  int rowsCrossed = 0;
  for (int ray = 0; ray < kFanRays; ++ray) {
    rowsCrossed = std::max(rowsCrossed, std::abs(static_cast<int>(strip.toRow[ray]) -
                                                 static_cast<int>(strip.fromRow[ray])));
  }
  const float level = sight.rise(0, 0);
  for (int patch = 0; patch <= rowsCrossed; ++patch) {
    PerRay<int> rows;
    for (int ray = 0; ray < kFanRays; ++ray) {
      const auto first = static_cast<int>(strip.fromRow[ray]);
      rows[ray] = first + std::clamp(static_cast<int>(strip.toRow[ray]) - first, -patch, patch);
    }
    PerRay<float> nearLow, nearHigh, farLow, farHigh;
    for (int ray = 0; ray < kFanRays; ++ray) {
      const int offset = rows[ray] * strip.rowStride;
      nearLow[ray] = strip.near[offset];
      nearHigh[ray] = strip.near[offset + strip.rowStride];
      farLow[ray] = strip.far[offset];
      farHigh[ray] = strip.far[offset + strip.rowStride];
    }
    for (int ray = 0; ray < kFanRays; ++ray) {
      const float from = strip.fromRow[ray] - static_cast<float>(rows[ray]);
      const float span = strip.toRow[ray] - strip.fromRow[ray];
      const float start = entered[ray];
      const float end = std::min(1.0F, (span < 0 ? from : 1 - from) / (std::abs(span) + 1e-12F));
      entered[ray] = end;
      const auto reachAt = [&](float u) {
        return strip.nearReach[ray] + u * (strip.farReach[ray] - strip.nearReach[ray]);
      };
      const auto riseAt = [&](float u) {
        const float side = from + u * span;
        const float near = nearLow[ray] + side * (nearHigh[ray] - nearLow[ray]);
        const float far = farLow[ray] + side * (farHigh[ray] - farLow[ray]);
        const float height = near + (strip.start + u * (1 - strip.start)) * (far - near);
        // Sight::rise, with a series in place of its division: good to 0.1 mm on any ground.
        const float share = height * inverseRadius;
        return height - height * share * (1 - share) + level - sight.sag(reachAt(u));
      };
      const auto rise =
          Parabola<float>::through(riseAt(start), riseAt((start + end) / 2), riseAt(end));
      slopes[ray] = std::max(slopes[ray], steepest(rise, reachAt(start), reachAt(end)));
    }
  }
}

}  // namespace

FanHorizon::FanHorizon(const Relief& relief, FanRays& rays, MslHeight eye, double radius,
                       double refraction)
    : relief_(relief),
      rays_(rays),
      sight_(eye, radius, refraction),
      roughSight_(eye, radius, refraction),
      inverseRadius_(static_cast<float>(1 / radius)) {
  upper_.fill(kLowest);
  highest_.fill(kLowest);
}

const FanHorizon::Stage& FanHorizon::beginStage() {
  if (groundShows_) {
    floor_ = std::numeric_limits<float>::max();
    for (int ray = 0; ray < kFanRays; ++ray)
      floor_ = std::min(floor_, highest_[ray] - slack_[ray] / 2);
  }
  const int first = stage_.firstStrip + kStageStrips;
  rays_.extendTo(first);
  const FanRays::Leg& leg = rays_.legOf(first);
  const double start = rays_.startOf(first);
  const double end = rays_.startOf(first + kStageStrips);
  const auto rowAt = [&](int ray, double columns) {
    return leg.row[ray] + leg.rowRate[ray] * columns;
  };
  const auto reachAt = [&](int ray, double columns) {
    return leg.reach[ray] + leg.reachRate[ray] * columns;
  };
  // The margins are for rounding, and for a fan's middle being nearer than its sides.
  firstRow_ = static_cast<int>(std::floor(std::min(rowAt(0, start), rowAt(0, end)) - 1e-3));
  const int lastRow =
      static_cast<int>(std::floor(std::max(rowAt(kLastRay, start), rowAt(kLastRay, end)) + 1e-3)) +
      1;
  const auto [firstColumn, lastColumn] =
      std::minmax({rays_.column(first - 1), rays_.column(first + kStageStrips - 1)});
  stage_ = {first, 0.999 * std::min(reachAt(0, start), reachAt(kLastRay, start)),
            std::max(reachAt(0, end), reachAt(kLastRay, end)),
            rays_.axis() == 0 ? relief_.over({firstColumn, firstRow_}, {lastColumn, lastRow})
                              : relief_.over({firstRow_, firstColumn}, {lastRow, lastColumn})};
  if (stage_.ground.hasVoid != 0 && !crossedVoid_) {
    voidStages_.push_back(first);
    crossedVoid_ = std::isinf(stage_.ground.top);
  }
  groundShows_ = couldShow(stage_.ground.top);
  if (groundShows_) {
    past_.emplace_back().overIt.fill(kLowest);
    pastStrips_.push_back(first);
  }
  return stage_;
}

double FanHorizon::boundOver(double height) const {
  const double lift = sight_.rise(height, 0) + kRoundingMetres;
  const double near = stage_.nearReach + 1e-9;
  return lift / (lift > 0 ? near : stage_.farReach) -
         std::min(sight_.sag(near) / near, sight_.sag(stage_.farReach) / stage_.farReach);
}

bool FanHorizon::couldShow(double height) const {
  return !std::isinf(stage_.ground.top) && boundOver(height) >= floor_;
}

void FanHorizon::advance(int strip) {
  strip_ = strip;
  if (!groundShows_) return;
  Past& past = past_.back();
  PerRay<float>& upper = past.overStrip[past.strips++];
  // Beside a void, a ray says nothing of its neighbour.
  if (stage_.ground.hasVoid != 0) {
    upper.fill(static_cast<float>(boundOver(stage_.ground.top)));
  } else {
    sweep(strip, upper);
  }
  for (int ray = 0; ray < kFanRays; ++ray) {
    past.overIt[ray] = std::max(past.overIt[ray], upper[ray]);
    upper_[ray] = std::max(upper_[ray], upper[ray]);
  }
  past.upToIt = upper_;
}

void FanHorizon::sweep(int index, PerRay<float>& upper) {
  const HeightWindow& heights = relief_.heights();
  const int axis = rays_.axis();
  const auto columnAt = [&](int column) {
    return axis == 0 ? heights.row(firstRow_) + column : heights.row(column) + firstRow_;
  };
  const FanRays::Leg& leg = rays_.legOf(index);
  const double start = rays_.startOf(index);
  const double end = rays_.startOf(index + 1);
  Strip strip;
  strip.near = columnAt(rays_.column(index - 1));
  strip.far = columnAt(rays_.column(index));
  strip.rowStride = axis == 0 ? heights.size().x : 1;
  strip.start = static_cast<float>(1 - (end - start));
  for (int ray = 0; ray < kFanRays; ++ray) {
    strip.fromRow[ray] = static_cast<float>(leg.row[ray] - firstRow_ + leg.rowRate[ray] * start);
    strip.toRow[ray] = static_cast<float>(leg.row[ray] - firstRow_ + leg.rowRate[ray] * end);
    strip.nearReach[ray] = static_cast<float>(leg.reach[ray] + leg.reachRate[ray] * start);
    strip.farReach[ray] = static_cast<float>(leg.reach[ray] + leg.reachRate[ray] * end);
  }
  PerRay<float> slopes;
  traceRays(strip, roughSight_, inverseRadius_, slopes);

  // From one ray to the next: how many rows, and by what share the reach changes.
  const float perReach = 1 / std::min(strip.farReach[0], strip.farReach[kLastRay]);
  const auto width = static_cast<float>(
      1.1 / kLastRay *
      (leg.row[kLastRay] - leg.row[0] + (leg.rowRate[kLastRay] - leg.rowRate[0]) * end));
  const float skew =
      1.1F * perReach *
          std::max(std::abs(strip.farReach[1] - strip.farReach[0]),
                   std::abs(strip.farReach[kLastRay] - strip.farReach[kLastRay - 1])) +
      1e-6F;
  const float step = stage_.ground.step[1 - axis];
  const float rounding = (kRoundingMetres + kRoundingCells * step) * perReach;
  const float above =
      (stage_.ground.crest[1 - axis] * std::ceil(width) / 4 + step * skew) * width * perReach +
      rounding;
  const float below =
      step * width * perReach + 2 * std::abs(roughSight_.sag(1 / perReach)) * perReach * skew;
  for (int ray = 0; ray < kFanRays; ++ray) {
    const float steepness = std::abs(slopes[ray]);
    upper[ray] = slopes[ray] + above + steepness * (skew * skew + 1e-6F);
    const float least = slopes[ray] - rounding - steepness * 1e-6F;
    const bool higher = least > highest_[ray];
    slack_[ray] = higher ? below + steepness * skew : slack_[ray];
    highestStrip_[ray] = higher ? index : highestStrip_[ray];
    highest_[ray] = higher ? least : highest_[ray];
  }
}

double FanHorizon::slopeOver(int strip, FanRays::Between line) const {
  const FanRays::Crossing crossing = rays_.crossing(strip, line);
  const double length = crossing.farReach - crossing.nearReach;
  double most = kLowest;
  relief_.heights().walk(
      crossing.from, crossing.to, [&](double start, double end, const std::array<double, 3>& at) {
        const double near = crossing.nearReach + start * length;
        const double far = crossing.nearReach + end * length;
        if (std::isnan(at[0])) return;
        const auto rise = Parabola<double>::through(sight_.rise(at[0], near),
                                                    sight_.rise(at[1], (near + far) / 2),
                                                    sight_.rise(at[2], far));
        most =
            std::max({most, steepest(rise, near, far), near > 1e-3 ? rise.constant / near : most});
      });
  return most;
}

double FanHorizon::trace(FanRays::Between line, double floor, bool toFirst) const {
  double horizon = floor;
  const auto isDoneAfter = [&](int strip) {
    horizon = std::max(horizon, slopeOver(strip, line));
    return toFirst && horizon > floor;
  };
  // What stops the nearer ray most likely stops this line too.
  const int nearer = line.ray + (line.share > 0.5 ? 1 : 0);
  const int likeliest = highest_[nearer] > floor ? highestStrip_[nearer] : -1;
  if (likeliest >= 0 && isDoneAfter(likeliest)) return horizon;
  for (std::size_t stage = past_.size(); stage-- > 0;) {
    const Past& past = past_[stage];
    if (line.of(past.upToIt) <= horizon) break;
    if (line.of(past.overIt) <= horizon) continue;
    for (int i = past.strips; i-- > 0;) {
      const int strip = pastStrips_[stage] + i;
      if (line.of(past.overStrip[i]) > horizon && strip != likeliest && isDoneAfter(strip))
        return horizon;
    }
  }
  return horizon;
}

bool FanHorizon::findVoid(FanRays::Between line) const {
  bool found = crossedVoid_;
  for (const int first : voidStages_) {
    if (found) break;
    const int last = std::min(first + kStageStrips - 1, strip_);
    relief_.heights().walk(rays_.crossing(first, line).from, rays_.crossing(last, line).to,
                           [&](double, double, const std::array<double, 3>& at) {
                             found = found || std::isnan(at[0]);
                           });
  }
  return found;
}

}  // namespace tellurion
