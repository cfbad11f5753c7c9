#include "engine/rings/ring_watcher.h"

#include <utility>

#include "engine/rings/sight_mapping.h"
#include "scene/motion.h"
#include "scene/validity.h"

namespace tellurion {
namespace {

// Most coarse surveys take less, and so show in the very frame in which their ring moves.
constexpr std::chrono::milliseconds kPatience(5);
constexpr int kMostWarnings = 10;

}  // namespace

RingWatcher::RingWatcher(Surveyor surveyor, Options options) : options_(std::move(options)) {
  if (!options_.onChange) options_.onChange = [] {};
  setSurveyor(std::move(surveyor));
}

void RingWatcher::setSurveyor(Surveyor surveyor) {
  surveyor_ = std::make_shared<const Surveyor>(std::move(surveyor));
  for (auto& [ring, watch] : watches_) {
    coarse_.cancel(ring);
    renew(ring, watch);
  }
}

WatchedRings RingWatcher::update(const Picture& picture) {
  const Instant now = options_.clock();
  follow(picture, now);
  collect();
  if (ask(now, /*previews=*/true)) {
    coarse_.waitAtMost(kPatience);
    collect();
    ask(now, /*previews=*/true);
  }
  return report(now);
}

WatchedRings RingWatcher::complete(const Picture& picture) {
  const Instant now = options_.clock();
  follow(picture, now);
  for (auto& [ring, watch] : watches_) watch.restsAt = now;
  for (;; exact_.wait()) {
    collect();
    ask(now, /*previews=*/false);
    if (WatchedRings rings = report(now); rings.complete) return rings;
  }
}

void RingWatcher::waitForWork() {
  coarse_.wait();
  exact_.wait();
}

void RingWatcher::follow(const Picture& picture, Instant now) {
  ++rounds_;
  shown_.clear();
  for (const scene::ItemPtr& item : sensorRings_.in(picture.scene)) {
    if (!scene::isShown(*item, picture.time)) continue;
    shown_.push_back(item);
    const scene::Ring& ring = *item->as<scene::Ring>();
    const Lookout lookout{scene::positionAt(*picture.scene, *item, picture.time),
                          ring.innerMetres,
                          ring.outerMetres,
                          ring.bearing,
                          ring.sweep,
                          *ring.sensor};
    const auto [place, fresh] = watches_.try_emplace(item->id);
    Watch& watch = place->second;
    watch.lastRound = rounds_;
    if (!fresh && watch.lookout == lookout) continue;
    watch.lookout = lookout;
    watch.moved = !fresh;
    watch.restsAt = fresh ? now : now + kRest;
    renew(item->id, watch);
  }
  std::erase_if(watches_, [this](const auto& one) {
    if (one.second.lastRound == rounds_) return false;
    coarse_.cancel(one.first);
    exact_.cancel(one.first);
    return true;
  });
}

// A coarse survey that is running may finish: if each move stopped it, a ring that moves faster
// than it is surveyed would never show anything new.
void RingWatcher::renew(scene::Id ring, Watch& watch) {
  exact_.cancel(ring);
  watch.serial = ++serials_;
  watch.askedCoarse = watch.askedExact = false;
}

void RingWatcher::collect() {
  std::vector<Arrival> arrivals;
  {
    const std::lock_guard lock(mutex_);
    arrivals.swap(arrivals_);
  }
  for (Arrival& arrival : arrivals) {
    const auto found = watches_.find(arrival.survey.coverage.ring);
    if (found == watches_.end()) continue;
    Watch& watch = found->second;
    if (arrival.serial < watch.surveySerial || watch.isFinal()) continue;
    watch.survey = std::move(arrival.survey);
    watch.surveySerial = arrival.serial;
  }
}

// Returns whether it asked for a coarse survey.
bool RingWatcher::ask(Instant now, bool previews) {
  bool askedCoarse = false;
  for (const scene::ItemPtr& item : shown_) {
    Watch& watch = watches_.at(item->id);
    // Its share of the texels has changed with the number of rings.
    if (watch.isFinal() &&
        watch.survey->halvings != halvingsToFit(watch.survey->cells, kMostTexels / shown_.size())) {
      renew(item->id, watch);
    }
    if (watch.isFinal()) continue;
    if (previews && !watch.isCurrent()) {
      if (std::exchange(watch.askedCoarse, true)) continue;
      put(item->id, watch, /*coarse=*/true);
      askedCoarse = true;
    } else if (now >= watch.restsAt && !std::exchange(watch.askedExact, true)) {
      put(item->id, watch, /*coarse=*/false);
    }
  }
  return askedCoarse;
}

void RingWatcher::put(scene::Id ring, const Watch& watch, bool coarse) {
  const SurveyRequest request{ring, watch.lookout, coarse, watch.moved,
                              kMostTexels / shown_.size()};
  (coarse ? coarse_ : exact_)
      .put(ring, [this, request, surveyor = surveyor_,
                  serial = watch.serial](const std::stop_token& stop) {
        std::optional<Survey> survey = (*surveyor)(request, stop);
        if (!survey || stop.stop_requested()) return;
        {
          const std::lock_guard lock(mutex_);
          arrivals_.push_back({serial, std::move(*survey)});
        }
        options_.onChange();
      });
}

WatchedRings RingWatcher::report(Instant now) {
  WatchedRings rings;
  RingSights sights;
  Instant nextRest = Instant::max();
  for (const scene::ItemPtr& item : shown_) {
    Watch& watch = watches_.at(item->id);
    const bool rested = now >= watch.restsAt;
    if (!rested) nextRest = std::min(nextRest, watch.restsAt);
    const bool settled = rested && watch.isFinal();
    rings.complete &= settled;
    if (watch.survey) sights.byRing[item->id] = {watch.survey->map, !settled};
    const RingCoverage& coverage = rings.coverages.emplace_back(
        watch.isCurrent() ? watch.survey->coverage : RingCoverage{item->id});
    if (!coverage.fault.empty() && !std::exchange(watch.warned, true))
      warnOf(*item, coverage.fault);
  }
  if (nextRest != Instant::max()) coarse_.setAlarm(nextRest - now, options_.onChange);
  if (sights.byRing.empty()) {
    sights_ = nullptr;
  } else if (!sights_ || sights_->byRing != sights.byRing) {
    sights_ = std::make_shared<const RingSights>(std::move(sights));
  }
  rings.sights = sights_;
  return rings;
}

void RingWatcher::warnOf(const scene::Item& ring, const std::string& fault) {
  if (!options_.warn || warnings_ > kMostWarnings) return;
  options_.warn(++warnings_ > kMostWarnings
                    ? "More rings are hatched, because what they see is unknown."
                    : fmt::format("What {} sees is unknown, so it is hatched. {}",
                                  scene::mention("ring", ring.name), fault));
}

}  // namespace tellurion
