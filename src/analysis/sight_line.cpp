#include "analysis/sight_line.h"

#include <limits>

namespace tellurion {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// A known stretch, as one end sees it.
struct Seen {
  double near, far;  // Reaches.
  Parabola<double> rise;
};

Seen seenFrom(const Sight<double>& sight, const Profile::Stretch& stretch) {
  const double near = sight.reachAt(stretch.start);
  const double far = sight.reachAt(stretch.end);
  const Parabola<double>& height = stretch.height;
  return {near, far,
          Parabola<double>::through(sight.rise(height.at(0), near),
                                    sight.rise(height.at(0.5), (near + far) / 2),
                                    sight.rise(height.at(1), far))};
}

// The height at the far end of a line from the eye that just clears the known ground.
MslHeight leastAtEnd(const Profile& profile, const Sight<double>& sight, bool backwards) {
  double horizon = -kInfinity;
  for (Profile::Stretch stretch : profile.stretches) {
    if (!stretch.isKnown()) continue;
    if (backwards) {
      const Parabola<double>& height = stretch.height;
      stretch = {std::max(profile.metres - stretch.end, 0.0), profile.metres - stretch.start,
                 Parabola<double>::through(height.at(1), height.at(0.5), height.at(0))};
    }
    const auto [near, far, rise] = seenFrom(sight, stretch);
    horizon = std::max(
        {horizon, steepest(rise, near, far), near > 1e-3 ? rise.constant / near : horizon});
  }
  const double reach = sight.reachAt(profile.metres);
  const double rise = horizon * reach;
  // A line that climbs this steeply never passes over the far end.
  if (rise > profile.on.equatorialRadius / 2) return MslHeight(kInfinity);
  return MslHeight(std::isinf(rise) || reach == 0 ? profile.heightAt(0)
                                                  : sight.heightOf(rise, reach));
}

// Where over [0, 1] it is greatest.
double peakOf(const Parabola<double>& curve) {
  if (curve.square < 0) return std::clamp(-curve.linear / (2 * curve.square), 0.0, 1.0);
  return curve.at(1) > curve.at(0) ? 1 : 0;
}

// It is above 0 at `peak`.
double firstRootOf(const Parabola<double>& curve, double peak) {
  double clear = 0;
  for (int step = 0; step < 40; ++step) {
    const double middle = (clear + peak) / 2;
    (curve.at(middle) > 0 ? peak : clear) = middle;
  }
  return peak;
}

}  // namespace

Sight<double> sightFrom(const Profile& profile, MslHeight eye, double refraction) {
  return {eye, radiusOfCurvature(profile.from.lat, profile.bearing, profile.on), refraction};
}

SightLine sightAlong(const Profile& profile, MslHeight eye, MslHeight target, double refraction) {
  const Sight<double> sight = sightFrom(profile, eye, refraction);
  const double reach = std::max(sight.reachAt(profile.metres), 1e-9);
  const double slope = sight.rise(target.metres, reach) / reach;
  SightLine line{.verdict = Verdict::kVisible,
                 .leastEye = leastAtEnd(profile, sightFrom(profile, target, refraction), true),
                 .leastTarget = leastAtEnd(profile, sight, false),
                 .elevation = Degrees::fromRadians(
                     std::atan(slope * (1 + eye.metres / profile.on.equatorialRadius)))};
  for (const Profile::Stretch& stretch : profile.stretches) {
    if (!stretch.isKnown()) {
      line.verdict = Verdict::kUnknown;
      continue;
    }
    const Seen seen = seenFrom(sight, stretch);
    const auto pointAt = [&](double u) {
      const double there = std::lerp(seen.near, seen.far, u);
      return SightLine::Point{std::lerp(stretch.start, stretch.end, u), stretch.height.at(u),
                              sight.heightOf(slope * there, there)};
    };
    const auto above = [&](double lineSlope) {
      return Parabola<double>{seen.rise.constant - lineSlope * seen.near,
                              seen.rise.linear - lineSlope * (seen.far - seen.near),
                              seen.rise.square};
    };
    const SightLine::Point tightest = pointAt(peakOf(above(slope)));
    if (!line.tightest ||
        tightest.line - tightest.ground < line.tightest->line - line.tightest->ground)
      line.tightest = tightest;

    const Parabola<double> excess = above(slope + kGrazingMetres / reach);
    if (const double peak = peakOf(excess); !line.firstObstruction && excess.at(peak) > 0) {
      line.firstObstruction = pointAt(firstRootOf(excess, peak));
    }
  }
  if (line.firstObstruction) line.verdict = Verdict::kHidden;
  return line;
}

}  // namespace tellurion
