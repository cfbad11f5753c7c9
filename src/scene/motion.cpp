#include "scene/motion.h"

#include <algorithm>

#include "geo/geodesic.h"
#include "scene/animation.h"
#include "scene/geometry/label_place.h"
#include "scene/orbit.h"
#include "scene/paths.h"

namespace tellurion::scene {
namespace {

// A ring may follow a ring that follows an entity. Past this many links it is a loop.
constexpr int kMaxLinks = 8;

const Item& leaderOf(const Scene& scene, const Item& item) {
  const Item* leader = &item;
  for (int link = 0; link < kMaxLinks; ++link) {
    const Ring* ring = leader->as<Ring>();
    const Item* next = ring && ring->follows ? findItem(scene, ring->follows).get() : nullptr;
    if (!next) return *leader;
    leader = next;
  }
  return item;  // NOLINT(bugprone-return-const-ref-from-parameter): callers keep the item.
}

bool hasFixes(const Item& item) {
  return item.track && !item.track->segments.empty();
}

auto firstAfter(const std::vector<Fix>& fixes, Time time) {
  return std::ranges::upper_bound(fixes, time, {}, &Fix::time);
}

Position positionIn(const std::vector<Fix>& fixes, Time time, const Ellipsoid& on) {
  const auto next = firstAfter(fixes, time);
  if (next == fixes.begin()) return next->position;
  const Fix& last = *std::prev(next);
  if (next == fixes.end()) return last.position;
  return between(last.position, next->position, (time - last.time) / (next->time - last.time), on);
}

// The segment that began last, or before them all the earliest. They may be in any order.
const std::vector<Fix>& segmentAt(const Track& track, Time time) {
  return *std::ranges::min_element(track.segments, {}, [&](const std::vector<Fix>& fixes) {
    const Seconds age = time - fixes.front().time;
    return std::pair(age < Seconds(0), std::abs(age.count()));
  });
}

Position ownPositionAt(const Item& item, Time time, Time epoch, const Ellipsoid& on) {
  if (hasFixes(item)) return positionIn(segmentAt(*item.track, time), time, on);
  if (const auto* drawing = item.as<Drawing>()) {
    if (const auto label = labelPositionOf(drawing->figure)) return *label;
  }
  if (const auto* image = item.as<GroundImage>()) {
    return {middleOf(loopOf(image->corners))};
  }
  const Channel* keyed = findChannel(item.animation, "position");
  const Position start = keyed ? std::get<Position>(valueAt(*keyed, time - epoch)) : item.position;
  if (!item.motion) return start;
  const double metres =
      item.motion->metresPerSecond * (time - item.motion->since.value_or(epoch)).count();
  if (metres == 0) return start;
  return {destination(start.place, {metres, item.motion->course}, on), start.height};
}

void widen(std::optional<Period>& period, Time time) {
  // An open end of `shownDuring` is infinite.
  if (!std::isfinite(time.time_since_epoch().count())) return;
  period = period ? Period{std::min(period->start, time), std::max(period->end, time)}
                  : Period{time, time};
}

struct Periods {
  std::optional<Period> ofTracks, ofAll, ofKeyframes;
  bool hasOrbits = false;
};

void widen(std::optional<Period>& period, const Shared<Animation>& animation, Time epoch) {
  if (!animation) return;
  for (const Channel& channel : animation->channels) {
    // What repeats has no end to stop the clock at.
    if (channel.repeats) continue;
    const Seconds first = channel.keys.front().at;
    widen(period, epoch + first);
    widen(period, epoch + channel.keys.back().at);
    // A scene plays from its epoch, unless that has nothing to do with its keyframes.
    if (abs(first) < std::chrono::hours(1)) widen(period, epoch);
  }
}

Periods periodsOf(const Scene& scene) {
  Periods periods;
  widen(periods.ofKeyframes, scene.settings.animation, scene.settings.epoch);
  for (const FlatLayer& flat : flatLayers(scene)) {
    for (const ItemPtr& item : *flat.layer->items) {
      widen(periods.ofKeyframes, item->animation, scene.settings.epoch);
      if (item->orbit) periods.hasOrbits = true;
      if (item->shownDuring) {
        widen(periods.ofAll, item->shownDuring->start);
        widen(periods.ofAll, item->shownDuring->end);
      }
      if (!item->track) continue;
      for (const std::vector<Fix>& fixes : item->track->segments) {
        for (const Time time : {fixes.front().time, fixes.back().time}) {
          widen(periods.ofTracks, time);
          widen(periods.ofAll, time);
        }
      }
    }
  }
  return periods;
}

}  // namespace

bool isShown(const Item& item, Time time) {
  return item.visible &&
         (!item.shownDuring ||
          (time >= item.shownDuring->start && time <= item.shownDuring->end)) &&
         (!item.orbit || isAloft(conditionOf(item.orbit->elements, time)));
}

bool moves(const Scene& scene, const Item& item) {
  const Item& leader = leaderOf(scene, item);
  return leader.orbit || hasFixes(leader) || findChannel(leader.animation, "position") ||
         (leader.motion && leader.motion->metresPerSecond != 0);
}

Position positionAt(const Scene& scene, const Item& item, Time time) {
  const Item& leader = leaderOf(scene, item);
  if (leader.orbit) return positionOn(*leader.orbit, time).value_or(leader.position);
  const Position position =
      ownPositionAt(leader, time, scene.settings.epoch, scene.settings.home.ellipsoid);
  return leader.clamped ? Position{position.place} : position;
}

std::vector<Path> trailAt(const Track& track, Time time, const Ellipsoid& on) {
  std::vector<Path> trail;
  for (const std::vector<Fix>& fixes : track.segments) {
    const Time start =
        track.trail ? std::max(fixes.front().time, time - *track.trail) : fixes.front().time;
    const Time end = std::min(fixes.back().time, time);
    if (start > end) continue;
    Path path;
    auto fix = std::ranges::lower_bound(fixes, start, {}, &Fix::time);
    if (fix->time > start) path.push_back(positionIn(fixes, start, on));
    for (const auto stop = firstAfter(fixes, end); fix != stop; ++fix)
      path.push_back(fix->position);
    if (std::prev(fix)->time < end && start < end) path.push_back(positionIn(fixes, end, on));
    if (path.size() > 1) trail.push_back(std::move(path));
  }
  return trail;
}

std::optional<Period> periodOf(const Scene& scene) {
  Periods periods = periodsOf(scene);
  if (const auto& keyed = periods.ofKeyframes) {
    for (const Time time : {keyed->start, keyed->end}) widen(periods.ofAll, time);
  }
  return periods.ofAll;
}

Time openingTime(const Scene& scene) {
  if (scene.settings.time) return *scene.settings.time;
  const Periods periods = periodsOf(scene);
  const auto& period = periods.ofTracks ? periods.ofTracks : periods.ofAll;
  if (period) return period->end;
  return (periods.hasOrbits ? epochOfSatellites(scene) : std::nullopt)
      .value_or(scene.settings.epoch);
}

}  // namespace tellurion::scene
