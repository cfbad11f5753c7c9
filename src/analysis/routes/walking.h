// Climb and walking time.
#pragma once

#include "analysis/routes/route_profile.h"

namespace tellurion {

inline constexpr double kUsualClimbThresholdMetres = 5;
inline constexpr double kUsualPaceKmh = 5;

// An even slope spans unknown ground.
struct Climb {
  double upMetres = 0, downMetres = 0;
};

// A rise or a dip of less than `thresholdMetres` is taken for noise. A greater one counts in full.
Climb climbOf(const RouteProfile& profile, double thresholdMetres);

struct WalkingTime {
  double outSeconds = 0, backSeconds = 0;
};

// By Tobler's hiking function, scaled to `paceKmh` on the level. Slopes are taken over 50 m, and
// an even one spans unknown ground.
WalkingTime walkingTimeOf(const RouteProfile& profile, double paceKmh);

}  // namespace tellurion
