#include "analysis/radio/fan_loss.h"

namespace tellurion {
namespace {

// So near the transmitter, the ground's curve within a patch changes the horizon.
constexpr int kCloseStrips = 4;

std::optional<int> rowBetween(double from, double to) {
  constexpr double kNick = 1e-6;
  const double high = std::max(from, to) - kNick;
  const auto row = static_cast<int>(high);
  return row > std::min(from, to) + kNick && high > 0 ? std::optional(row) : std::nullopt;
}

}  // namespace

FanLoss::FanLoss(const Relief& relief, FanRays& rays, PathShape::End transmitter,
                 const Radio& radio, double radius, double refraction)
    : relief_(relief),
      rays_(rays),
      setting_{transmitter, radius / (1 - refraction), radio.clutterMetres,
               radio.wavelengthMetres()},
      diffraction_(radio),
      inverseRadius_(1 / radius),
      columnStep_(rays.axis() == 0 ? 1 : relief.heights().size().x),
      rowStep_(rays.axis() == 0 ? relief.heights().size().x : 1),
      lastRow_(relief.heights().size()[1 - rays.axis()] - 1),
      profiles_(kFanRays, RadioRay(setting_)) {
  rays.extendTo(0);
  rows_ = rays.legOf(0).row;
  if (radio.clutterMetres > 0) {
    const double stripMetres = std::ranges::min(rays.legOf(0).reachRate);
    nearStrips_ = std::max(nearStrips_, static_cast<int>(kClutterFreeMetres / stripMetres));
  }
}

// The series of the arc sine.
inline double FanLoss::metresAt(double reach) const {
  const double square = reach * reach * inverseRadius_ * inverseRadius_;
  return reach * (1 + square * (1.0 / 6 + 0.075 * square));
}

// The line is on known ground, so this needs none of heightAt's checks.
inline double FanLoss::heightOnColumn(int column, double row) const {
  const int top = std::min(static_cast<int>(row), lastRow_ - 1);
  const float* first = relief_.heights().row(0) + column * columnStep_ + top * rowStep_;
  return first[0] + (row - top) * (first[rowStep_] - first[0]);
}

template <class Visit>
void FanLoss::forEachInnerPoint(const FanRays::Crossing& crossing, Visit visit) const {
  const auto at = [&](double share) {
    visit(metresAt(crossing.nearReach + share * (crossing.farReach - crossing.nearReach)),
          relief_.heights().heightAt(crossing.from + share * (crossing.to - crossing.from)));
  };
  const int side = 1 - rays_.axis();
  const double from = crossing.from[side];
  const auto row = rowBetween(from, crossing.to[side]);
  const double share = row ? (*row - from) / (crossing.to[side] - from) : 1;
  at(share / 2);
  if (!row) return;
  at(share);
  at((1 + share) / 2);
}

double FanLoss::advance() {
  rays_.extendTo(++strip_);
  noteVoids();
  const FanRays::Leg& leg = rays_.legOf(strip_);
  const double columns = rays_.startOf(strip_ + 1);
  const double column = rays_.column(strip_);
  double least = HUGE_VAL;
  for (int ray = 0; ray < kFanRays; ++ray) {
    const double reach = leg.reach[ray] + leg.reachRate[ray] * columns;
    const glm::dvec2 point =
        rays_.axis() == 0 ? glm::dvec2(column, rows_[ray]) : glm::dvec2(rows_[ray], column);
    profiles_[ray].add(metresAt(reach), relief_.heights().heightAt(point));
    least = std::min(least, reach);
    if (strip_ >= kCloseStrips) continue;
    const int before = std::min(ray, kFanRays - 2);
    forEachInnerPoint(rays_.crossing(strip_, {before, static_cast<double>(ray - before)}),
                      [&](double along, double ground) { profiles_[ray].offer(along, ground); });
  }
  return least;
}

// It also moves the rays' rows on to the new column.
void FanLoss::noteVoids() {
  const FanRays::Leg& leg = rays_.legOf(strip_);
  const PerRay<double> before = rows_;
  for (int ray = 0; ray < kFanRays; ++ray)
    rows_[ray] = leg.row[ray] + leg.rowRate[ray] * rays_.startOf(strip_ + 1);
  const int left = std::min(rays_.column(strip_), rays_.column(strip_ - 1));
  const auto cornersOf = [&](int first, int last) {
    const auto low = static_cast<int>(std::floor(std::min(before[first], rows_[first]) - 1e-4));
    const auto high = static_cast<int>(std::ceil(std::max(before[last], rows_[last]) + 1e-4));
    return rays_.axis() == 0 ? std::pair(glm::ivec2(left, low), glm::ivec2(left + 1, high))
                             : std::pair(glm::ivec2(low, left), glm::ivec2(high, left + 1));
  };
  if (const auto [low, high] = cornersOf(0, kFanRays - 1); relief_.over(low, high).hasVoid == 0)
    return;

  const HeightWindow& heights = relief_.heights();
  for (int ray = 0; ray < kFanRays - 1; ++ray) {
    const auto [low, high] = cornersOf(ray, ray + 1);
    bool any = low.x < 0 || low.y < 0 || high.x >= heights.size().x || high.y >= heights.size().y;
    for (int y = low.y; y <= high.y && !any; ++y)
      any = std::any_of(heights.row(y) + low.x, heights.row(y) + high.x + 1,
                        [](float one) { return std::isnan(one); });
    if (any) voidStrips_[ray].push_back(strip_);
  }
}

bool FanLoss::crossesVoid(FanRays::Between line) const {
  return std::ranges::any_of(voidStrips_[line.ray], [&](int strip) {
    const FanRays::Crossing crossing = rays_.crossing(strip, line);
    bool any = false;
    relief_.heights().walk(
        crossing.from, crossing.to,
        [&](double, double, const std::array<double, 3>& at) { any = any || std::isnan(at[1]); });
    return any;
  });
}

// Where the line enters the strip, and within it.
void FanLoss::measureClosely(PathShape& shape, int strip, FanRays::Between line) const {
  const FanRays::Crossing crossing = rays_.crossing(strip, line);
  shape.add(metresAt(crossing.nearReach), relief_.heights().heightAt(crossing.from));
  forEachInnerPoint(crossing, [&](double along, double ground) { shape.add(along, ground); });
}

// Away from the ends, only where it meets a column or a row.
[[gnu::always_inline]] inline void FanLoss::measure(PathShape& shape, int strip,
                                                    FanRays::Between line) const {
  if (strip < kCloseStrips || strip == strip_) return measureClosely(shape, strip, line);
  const FanRays::Leg& leg = rays_.legOf(strip);
  const double columns = rays_.startOf(strip);
  const double rowRate = line.of(leg.rowRate);
  const double reachRate = line.of(leg.reachRate);
  const double from = line.of(leg.row) + rowRate * columns;
  const double reach = line.of(leg.reach) + reachRate * columns;
  const int column = rays_.column(strip - 1);
  shape.add(metresAt(reach), heightOnColumn(column, from));
  const auto row = rowBetween(from, from + rowRate);
  if (!row) return;
  const double share = (*row - from) / rowRate;
  const float* near = relief_.heights().row(0) + column * columnStep_ + *row * rowStep_;
  shape.add(metresAt(reach + share * reachRate),
            near[0] + share * (near[rays_.sign() * columnStep_] - near[0]));
}

// On both sides of the strip's column.
void FanLoss::measureAround(PathShape& shape, int strip, FanRays::Between line) const {
  if (strip < 0) return;
  measure(shape, strip, line);
  measure(shape, strip + 1, line);
}

// Near one of the ends, where the line is as good as straight.
void FanLoss::measureAt(PathShape& shape, double along, FanRays::Between line) const {
  const FanRays::Crossing near =
      rays_.crossing(along < shape.metres / 2 ? std::min(strip_, 1) : strip_, line);
  const double start = metresAt(near.nearReach);
  const double share = (along - start) / (metresAt(near.farReach) - start);
  shape.add(along, relief_.heights().heightAt(near.from + share * (near.to - near.from)));
}

double FanLoss::lossTo(FanRays::Between line, PathShape::End receiver) {
  if (crossesVoid(line)) return std::nan("");
  const FanRays::Leg& leg = rays_.legOf(strip_);
  PathShape shape(metresAt(line.of(leg.reach) + line.of(leg.reachRate) * rays_.startOf(strip_ + 1)),
                  setting_.transmitter, receiver, setting_.earthRadius, setting_.clutterMetres);
  RadioRay& first = profiles_[line.ray];
  RadioRay& second = profiles_[line.ray + 1];
  const auto between = [&](double GroundSums::*sum) {
    return first.sums().*sum + line.share * (second.sums().*sum - first.sums().*sum);
  };
  shape.sums = {between(&GroundSums::area), between(&GroundSums::moment),
                between(&GroundSums::sea)};

  const int farStrips = std::max(strip_ - nearStrips_, 0);
  for (int strip = farStrips == 0 ? 0 : farStrips + 1; strip <= strip_; ++strip)
    measure(shape, strip, line);
  if (setting_.clutterMetres > 0 && shape.metres > 2 * kClutterFreeMetres) {
    measureAt(shape, kClutterFreeMetres, line);
    measureAt(shape, shape.metres - kClutterFreeMetres, line);
  }

  const bool byVoids = first.unknownStrips() != second.unknownStrips();
  RadioRay& ray = (byVoids ? first.unknownStrips() < second.unknownStrips() : line.share < 0.5)
                      ? first
                      : second;
  const double mast = receiver.antenna - receiver.ground;
  const std::array<int, 2> edges = ray.edges(farStrips, mast);
  measureAround(shape, edges[0], line);
  if (edges[1] != edges[0]) measureAround(shape, edges[1], line);

  double smoothEarth = 0;
  if (!diffraction_.surelyClears(smoothPathOf(shape))) {
    for (const int strip : ray.flatEdges(farStrips, mast)) {
      if (strip >= 0 && strip != edges[0] && strip != edges[1]) measure(shape, strip + 1, line);
    }
    smoothEarth = diffraction_.smoothEarthLoss(smoothPathOf(shape));
  }
  return diffraction_.freeSpaceLoss(shape) + diffraction_.bullingtonLoss(shape.real, shape.metres) +
         smoothEarth;
}

}  // namespace tellurion
