#include "analysis/routes/route_sight.h"

#include "analysis/radio/radio_path.h"
#include "analysis/sight_line.h"
#include "base/in_parallel.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

constexpr int kHalvings = 10;

struct Sighting {
  RoutePoint point;
  Verdict verdict;
  double marginDb = NAN;
};

// Gives the verdict, and any margin, of the line from the watcher to a target at its end.
using Judge = std::function<std::pair<Verdict, double>(const Profile&, MslHeight target)>;

class Watch {
 public:
  Watch(const Ground& ground, const RouteWatcher& watcher, Judge judge)
      : ground_(ground), watcher_(watcher), judge_(std::move(judge)) {}

  double cellMetres() const { return ground_.cellMetres(); }

  // `point.path` is above the ground if the point follows that. Its ground is filled in.
  Result<Sighting> lookAt(RoutePoint point, const std::stop_token& stop) const {
    return profileBetween(ground_, watcher_.place, point.place, stop).map([&](const Profile& line) {
      point.ground = line.heightAt(line.metres);
      if (point.followsGround) point.path += point.ground;
      if (std::isnan(point.path)) return Sighting{point, Verdict::kUnknown};
      const MslHeight target(std::fmax(point.path, point.ground + watcher_.leastTargetMetres));
      const auto [verdict, marginDb] = judge_(line, target);
      return Sighting{point, verdict, marginDb};
    });
  }

  Result<Sighting> lookAlong(std::span<const RoutePoint> points, double metres,
                             const std::stop_token& stop) const {
    const auto after = std::ranges::lower_bound(points.begin() + 1, points.end() - 1, metres, {},
                                                &RoutePoint::metresAlong);
    const RoutePoint& from = after[-1];
    const RoutePoint& to = *after;
    const Course course = courseBetween(from.place, to.place, ground_.ellipsoid());
    const double share =
        course.metres > 0 ? std::clamp((metres - from.metresAlong) / course.metres, 0.0, 1.0) : 0;
    const glm::dvec2 heights = to.followsGround
                                   ? glm::dvec2(from.clearanceMetres(), to.clearanceMetres())
                                   : glm::dvec2(from.path, to.path);
    // Beside unknown ground only one of the two may be known.
    const double height = std::isnan(heights[0] + heights[1])
                              ? std::fmax(heights[0], heights[1])
                              : std::lerp(heights[0], heights[1], share);
    return lookAt(
        {metres,
         destination(from.place, {share * course.metres, course.bearing}, ground_.ellipsoid()), 0,
         height, to.followsGround},
        stop);
  }

  // The first place that is seen otherwise than `before`.
  Result<Sighting> changeBetween(std::span<const RoutePoint> points, Sighting before,
                                 Sighting after, const std::stop_token& stop) const {
    for (int i = 0; i < kHalvings; ++i) {
      auto middle =
          lookAlong(points, (before.point.metresAlong + after.point.metresAlong) / 2, stop);
      if (!middle) return middle;
      (middle->verdict == before.verdict ? before : after) = *middle;
    }
    return after;
  }

 private:
  const Ground& ground_;
  const RouteWatcher& watcher_;
  Judge judge_;
};

// A track has fixes much closer than the ground's cells.
std::vector<Sighting> thinned(std::span<const RoutePoint> points, double leastMetres) {
  std::vector<Sighting> kept;
  for (const RoutePoint& point : points) {
    if (kept.empty() || &point == &points.back() ||
        point.metresAlong - kept.back().point.metresAlong >= leastMetres)
      kept.push_back({point, Verdict::kUnknown});
  }
  return kept;
}

Result<RouteSignal> watchRoute(const Watch& watch, const RouteProfile& profile, const char* stage,
                               int threads, const ProgressSink& progress,
                               const std::stop_token& stop) {
  std::vector<std::vector<Sighting>> segments;
  std::size_t total = 0;
  for (const std::vector<RoutePoint>& points : profile.segments)
    total += segments.emplace_back(thinned(points, 0.4 * watch.cellMetres())).size();
  ProgressMeter meter(progress, total);
  meter.setStage(stage);

  RouteSignal signal;
  std::vector<RouteStretch>& stretches = signal.stretches;
  for (std::size_t segment = 0; segment < segments.size(); ++segment) {
    std::vector<Sighting>& seen = segments[segment];
    Result<> done =
        inParallel(seen.size(), threads, stop, [&](std::size_t i, const std::stop_token& abandon) {
          RoutePoint point = seen[i].point;
          point.followsGround = false;
          return watch.lookAt(point, abandon).map([&](const Sighting& sighting) {
            seen[i].verdict = sighting.verdict;
            seen[i].marginDb = sighting.marginDb;
            meter.advance();
          });
        });
    if (!done) return failure(done);
    std::vector<RoutePoint> changes(seen.size());
    done = inParallel(seen.size() - 1, threads, stop,
                      [&](std::size_t i, const std::stop_token& abandon) -> Result<> {
                        if (seen[i].verdict == seen[i + 1].verdict) return {};
                        return watch
                            .changeBetween(profile.segments[segment], seen[i], seen[i + 1], abandon)
                            .map([&](const Sighting& change) { changes[i + 1] = change.point; });
                      });
    if (!done) return failure(done);

    for (const Sighting& one : seen) signal.levels.push_back({one.point, one.marginDb});
    stretches.push_back({seen.front().verdict, seen.front().point, seen.back().point});
    for (std::size_t i = 1; i < seen.size(); ++i) {
      if (seen[i].verdict == seen[i - 1].verdict) continue;
      stretches.back().to = changes[i];
      stretches.push_back({seen[i].verdict, changes[i], seen.back().point});
    }
  }
  return signal;
}

}  // namespace

Result<std::vector<RouteStretch>> stretchesInSight(const Ground& ground,
                                                   const RouteProfile& profile,
                                                   const RouteWatcher& watcher, int threads,
                                                   const ProgressSink& progress,
                                                   const std::stop_token& stop) {
  const Watch watch(ground, watcher, [&](const Profile& line, MslHeight target) {
    return std::pair<Verdict, double>(
        sightAlong(line, watcher.eye, target, watcher.refraction).verdict, NAN);
  });
  return watchRoute(watch, profile, "sight lines", threads, progress, stop)
      .map([](RouteSignal seen) { return std::move(seen.stretches); });
}

Result<RouteSignal> signalAlong(const Ground& ground, const RouteProfile& profile,
                                const RouteWatcher& watcher, const Radio& radio, double marginDb,
                                int threads, const ProgressSink& progress,
                                const std::stop_token& stop) {
  const auto judge = [&](const Profile& line, MslHeight target) -> std::pair<Verdict, double> {
    const RadioPath path = radioPathAlong(line, watcher.eye, target, radio, watcher.refraction);
    if (!path.known) return {Verdict::kUnknown, NAN};
    const double margin = radio.losslessDbm() - path.loss.total() - radio.sensitivityDbm;
    return {margin >= marginDb ? Verdict::kVisible : Verdict::kHidden, margin};
  };
  return watchRoute({ground, watcher, judge}, profile, "radio paths", threads, progress, stop);
}

std::optional<RouteSignal::Level> RouteSignal::weakest() const {
  std::optional<Level> least;
  for (const Level& level : levels) {
    if (!std::isnan(level.marginDb) && (!least || level.marginDb < least->marginDb)) least = level;
  }
  return least;
}

double metresOf(std::span<const RouteStretch> stretches, Verdict verdict) {
  double metres = 0;
  for (const RouteStretch& stretch : stretches)
    metres += stretch.verdict == verdict ? stretch.metres() : 0;
  return metres;
}

}  // namespace tellurion
