// Where a route is out of sight of a control point, or out of its radio's reach.
#pragma once

#include "analysis/radio/radio.h"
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

struct RouteSignal {
  struct Level {
    RoutePoint point;
    double marginDb;  // Above the sensitivity. NaN where the path crosses unknown ground.
  };

  std::vector<RouteStretch> stretches;  // Visible where the link has the margin that was asked for.
  std::vector<Level> levels;            // About half a cell apart.

  // Of those that are known.
  std::optional<Level> weakest() const;
};

// The same for a radio link, of which the watcher is the transmitter.
[[nodiscard]] Result<RouteSignal> signalAlong(const Ground& ground, const RouteProfile& profile,
                                              const RouteWatcher& watcher, const Radio& radio,
                                              double marginDb, int threads,
                                              const ProgressSink& progress = {},
                                              const std::stop_token& stop = {});

double metresOf(std::span<const RouteStretch> stretches, Verdict verdict);

}  // namespace tellurion
