#pragma once

#include "analysis/routes/route_sight.h"
#include "analysis/routes/walking.h"
#include "engine/analysis/site.h"

namespace tellurion {

// From the control point to whatever travels the route.
struct RouteLink {
  Radio radio;
  double marginDb = 0;  // What counts as a link, above the sensitivity.
  double refraction = kRadioRefraction;
};

struct RouteJob {
  Route route;                           // scene_routes.h makes one of an item.
  std::optional<StatedHeight> altitude;  // In place of the waypoints' own heights.
  bool ownHeights = false;               // They count even if the route is clamped.
  std::optional<StatedSite> control;
  std::optional<RouteLink> link;  // It counts only with a control point.
  double targetMetres = 2;  // What the control point looks for, where the route is on the ground.
  double refraction = kOpticalRefraction;
  double climbThresholdMetres = kUsualClimbThresholdMetres;
  double paceKmh = kUsualPaceKmh;
  GroundOptions ground;
};

struct RouteReport {
  SharedGround ground;
  std::string name;
  RouteProfile profile;
  bool flown = false;  // It has heights of its own, so that its clearance means something.
  Climb climb;
  WalkingTime walking;
  std::optional<Site> control;
  std::vector<RouteStretch> stretches;  // As the control point sees them.
  std::optional<RouteLink> link;
  RouteSignal signal;  // Of that link.
};

[[nodiscard]] Result<RouteReport> runRoute(const World& world, const RouteJob& job,
                                           const ProgressSink& progress = {},
                                           const std::stop_token& stop = {});

}  // namespace tellurion
