// Where a route is out of sight of a control point.
#pragma once

#include "analysis/routes/route_profile.h"
#include "base/progress.h"

namespace tellurion {

struct RouteStretch {
  Verdict verdict;
  RoutePoint from, to;

  double metres() const { return to.metresAlong - from.metresAlong; }
};

struct RouteWatcher {
  LatLon place;
  MslHeight eye;
  double refraction = kOpticalRefraction;
  double leastTargetMetres = 0;  // Above the ground: what is looked for where the path is lower.
};

// The whole route, in order. Points of the profile about half a cell apart have exact sight lines,
// and where two of them differ, the change is found to a thousandth of that.
[[nodiscard]] Result<std::vector<RouteStretch>> stretchesInSight(
    const Ground& ground, const RouteProfile& profile, const RouteWatcher& watcher, int threads,
    const ProgressSink& progress = {}, const std::stop_token& stop = {});

}  // namespace tellurion
