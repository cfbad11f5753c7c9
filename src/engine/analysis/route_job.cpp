#include "engine/analysis/route_job.h"

#include "analysis/routes/kept_ground.h"
#include "analysis/sight_line.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

// Samples lie half a cell apart, unless that would make more than this many.
constexpr double kMostSamples = 500'000;

// With the heights that count.
Route routeFor(const RouteJob& job) {
  Route route = job.route;
  std::erase_if(route.segments,
                [](const std::vector<Waypoint>& segment) { return segment.empty(); });
  if (!job.altitude && (job.ownHeights || !route.clamped)) return route;
  for (std::vector<Waypoint>& segment : route.segments) {
    for (Waypoint& waypoint : segment) waypoint.height = job.altitude.value_or(Waypoint().height);
  }
  return route;
}

Result<> addStretches(RouteReport& report, const Ground& kept, const RouteJob& job,
                      const ProgressSink& progress, const std::stop_token& stop) {
  const auto control = resolveSite(*report.ground, *job.control, "The control point");
  if (!control) return failure(control);
  report.control = *control;
  RouteWatcher watcher{control->place, control->eye, job.refraction,
                       report.flown ? 0 : job.targetMetres};
  const int threads = job.ground.usableThreads();
  auto stretches = stretchesInSight(kept, report.profile, watcher, threads, progress, stop);
  if (!stretches) return failure(stretches);
  report.stretches = std::move(*stretches);
  if (!job.link) return {};
  report.link = job.link;
  watcher.refraction = job.link->refraction;
  return signalAlong(kept, report.profile, watcher, job.link->radio, job.link->marginDb, threads,
                     progress, stop)
      .map([&](RouteSignal signal) { report.signal = std::move(signal); });
}

}  // namespace

Result<RouteReport> runRoute(const World& world, const RouteJob& job, const ProgressSink& progress,
                             const std::stop_token& stop) {
  const Route route = routeFor(job);
  if (route.segments.empty())
    return fail(ErrorKind::kInvalid, "The route has no waypoints. Give at least two.");
  if (!(job.paceKmh > 0)) return fail(ErrorKind::kUsage, "The pace must be above 0 km/h.");
  if (auto checked = job.link ? checkRadio(job.link->radio) : Result<>(); !checked)
    return failure(checked);

  Disc disc{job.control ? job.control->place : route.segments[0][0].place};
  double metres = 0;
  for (const std::vector<Waypoint>& segment : route.segments) {
    for (std::size_t i = 0; i < segment.size(); ++i) {
      disc.metres = std::max(
          disc.metres, courseBetween(disc.centre, segment[i].place, world.body.ellipsoid).metres);
      if (i > 0)
        metres +=
            courseBetween(segment[i - 1].place, segment[i].place, world.body.ellipsoid).metres;
    }
  }
  if (job.control) disc.metres += job.control->snapMetres;
  if (const double most = std::min(kMaxSightMetres, farthestSightOn(world.body.ellipsoid));
      disc.metres > most) {
    return fail(ErrorKind::kInvalid,
                "The route reaches {:.0f} km from {}, past the limit of {:.0f} km. Check that "
                "latitudes come first, "
                "and look for a stray fix.",
                disc.metres / 1e3, job.control ? "the control point" : "its start", most / 1e3);
  }
  const auto ground = groundAround(world, {&disc, 1}, job.ground);
  if (!ground) return failure(ground);

  const KeptGround kept(**ground);
  auto profile = profileOfRoute(kept, (*ground)->geoid(), route,
                                std::max(kept.cellMetres() / 2, metres / kMostSamples), stop);
  if (!profile) return failure(profile);
  if (!profile->lowest) {
    return fail(ErrorKind::kInvalid,
                "The route is outside the data. Check that latitudes come first, or give a DEM "
                "that covers it.");
  }
  RouteReport report{.ground = *ground,
                     .name = route.name,
                     .profile = std::move(*profile),
                     .flown = route.hasHeights()};
  report.climb = climbOf(report.profile, job.climbThresholdMetres);
  report.walking = walkingTimeOf(report.profile, job.paceKmh);
  if (!job.control) return report;
  return addStretches(report, kept, job, progress, stop).map([&] { return std::move(report); });
}

}  // namespace tellurion
