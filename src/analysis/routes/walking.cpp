#include "analysis/routes/walking.h"

namespace tellurion {
namespace {

// Over less, a slope is mostly the noise of the DEM and of the track.
constexpr double kSlopeMetres = 50;
// Walkers zigzag on what is steeper, and gain or lose height as fast as they do here.
constexpr double kSteepest = 0.6;

// Tobler, "Three presentations on geographical analysis and modeling", 1993: the speed is
// proportional to exp(-3.5 |slope + 0.05|).
double levelMetresFor(double metres, double rise) {
  const double walked = std::max(metres, std::abs(rise) / kSteepest);
  return walked > 0 ? walked * std::exp(3.5 * (std::abs(rise / walked + 0.05) - 0.05)) : 0;
}

// The ends, and each top and bottom from which the ground turns by the threshold.
std::vector<double> turnsOf(std::span<const RoutePoint> points, double threshold) {
  std::vector<double> turns;
  double high = -HUGE_VAL, low = HUGE_VAL, last = 0;
  int trend = 0;
  for (const RoutePoint& point : points) {
    if (std::isnan(point.ground)) continue;
    last = point.ground;
    if (turns.empty()) turns.push_back(last);
    high = std::max(high, last);
    low = std::min(low, last);
    if (trend >= 0 && last < high && high - last >= threshold) {
      if (trend > 0) turns.push_back(high);
      trend = -1;
      low = last;
    } else if (trend <= 0 && last > low && last - low >= threshold) {
      if (trend < 0) turns.push_back(low);
      trend = 1;
      high = last;
    }
  }
  if (!turns.empty()) turns.push_back(last);
  return turns;
}

}  // namespace

Climb climbOf(const RouteProfile& profile, double thresholdMetres) {
  Climb climb;
  for (const std::vector<RoutePoint>& segment : profile.segments) {
    const std::vector<double> turns = turnsOf(segment, thresholdMetres);
    for (std::size_t i = 1; i < turns.size(); ++i)
      (turns[i] > turns[i - 1] ? climb.upMetres : climb.downMetres) +=
          std::abs(turns[i] - turns[i - 1]);
  }
  return climb;
}

WalkingTime walkingTimeOf(const RouteProfile& profile, double paceKmh) {
  const double secondsPerMetre = 3.6 / paceKmh;
  WalkingTime time;
  for (const std::vector<RoutePoint>& segment : profile.segments) {
    const RoutePoint* from = &segment.front();
    for (const RoutePoint& to : segment) {
      const double metres = to.metresAlong - from->metresAlong;
      const bool due =
          !std::isnan(to.ground) && (metres >= kSlopeMetres || std::isnan(from->ground));
      if (!due && &to != &segment.back()) continue;
      const double rise = std::isnan(to.ground - from->ground) ? 0 : to.ground - from->ground;
      time.outSeconds += levelMetresFor(metres, rise) * secondsPerMetre;
      time.backSeconds += levelMetresFor(metres, -rise) * secondsPerMetre;
      from = &to;
    }
  }
  return time;
}

}  // namespace tellurion
