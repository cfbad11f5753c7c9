#pragma once

#include <optional>

#include "analysis/profile.h"

namespace tellurion {

// Past this the series in Sight no longer holds.
inline constexpr double kMaxSightMetres = 3000e3;

struct SightLine {
  struct Point {
    double metresAlong;
    double ground, line;  // Above sea level.
  };

  Verdict verdict;
  std::optional<Point> firstObstruction;
  // Where the line is least above, or most below, the known ground. Its ends count.
  std::optional<Point> tightest;
  // The lowest that each end could be, with the other as it is, and clear all known ground.
  MslHeight leastEye, leastTarget;
  Degrees elevation;  // At which the eye sees the target.
};

SightLine sightAlong(const Profile& profile, MslHeight eye, MslHeight target, double refraction);

// The geometry that it uses: the line's height at a distance is heightOf(slope × reach, reach).
Sight<double> sightFrom(const Profile& profile, MslHeight eye, double refraction);

}  // namespace tellurion
