#include "feeds/tracker.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>
#include <utility>

#include "feeds/thing.h"

namespace tellurion::feeds {
namespace {

using scene::Id;
using scene::Seconds;
using scene::Time;

constexpr Time kLongAgo{Seconds(-HUGE_VAL)}, kNever{Seconds(HUGE_VAL)};
// A report dated further ahead than this counts as sent now, or it would outrank all later ones.
constexpr Seconds kMostAhead{3600};

enum class Phase : std::uint8_t {
  kPredicted,
  kHeld,
  kStale,
  kDeleted,  // It is remembered for a while, so that a late report does not bring it back.
};

struct Tracked {
  explicit Tracked(std::string uid) : thing(std::move(uid)) {}
  bool isOver() const { return phase >= Phase::kStale; }
  bool isShown() const { return phase != Phase::kDeleted && thing.isPlaced(); }

  Thing thing;
  Phase phase = Phase::kHeld;
  bool expired = false;
  bool untaken = false, undrawn = false;  // It has changed since takeChanges, and since layer.
  bool taken = false;                     // takeChanges has given its item.
  Time heard = kLongAgo;
  std::optional<Time> due;  // When it is to be looked at. That may be too early, but never late.
  scene::ItemPtr item;      // Null when it must be made again.
};

}  // namespace

Id idOf(std::string_view uid) {
  // FNV-1a, with the top bit set, which newId() leaves clear.
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char c : uid) hash = (hash ^ c) * 0x100000001b3;
  return {hash | std::uint64_t{1} << 63};
}

struct Tracker::State {
  explicit State(TrackerLimits given) : limits(given), drawing(given.trail) {}

  std::set<std::pair<Time, Id>>& agendaOf(const Tracked& tracked) {
    return tracked.isOver() ? over : current;
  }

  void unschedule(Id id, Tracked& tracked) {
    if (tracked.due) agendaOf(tracked).erase({*tracked.due, id});
    tracked.due.reset();
  }

  void touch(Id id, Tracked& tracked) {
    tracked.item = nullptr;
    if (!tracked.isShown()) return;
    if (!std::exchange(tracked.untaken, true)) untaken.insert(id);
    if (!std::exchange(tracked.undrawn, true)) undrawn.insert(id);
  }

  // Its phase now, and when that ends.
  std::pair<Phase, Time> phaseOf(const Tracked& tracked) const {
    const Thing& thing = tracked.thing;
    const Time stale = tracked.expired ? thing.known().time : thing.staleAt();
    if (tracked.phase == Phase::kDeleted)
      return {Phase::kDeleted, std::max(thing.known().time, tracked.heard) + thing.kind().linger};
    if (tracked.expired || stale <= now)
      return {Phase::kStale, std::max(stale, tracked.heard) + thing.kind().linger};
    const Time lost = thing.placedAt() + kLongestPrediction;
    if (thing.moves() && now < lost) return {Phase::kPredicted, std::min(stale, lost)};
    return {Phase::kHeld, stale};
  }

  // A report mostly puts the end of a phase off, which needs no change to the agenda.
  void schedule(Id id, Tracked& tracked) {
    const auto [phase, end] = phaseOf(tracked);
    if (phase != tracked.phase || (tracked.due && end < *tracked.due)) unschedule(id, tracked);
    if (std::exchange(tracked.phase, phase) != phase) touch(id, tracked);
    if (tracked.due) return;
    tracked.due = end;
    agendaOf(tracked).emplace(end, id);
  }

  void withdraw(Id id, Tracked& tracked) {
    unschedule(id, tracked);
    shown -= tracked.isShown() ? 1 : 0;
    if (tracked.taken) removed.insert(id);
    untaken.erase(id);
    undrawn.erase(id);
    drawing.remove(id);
  }

  void forget(Id id) {
    withdraw(id, things.at(id));
    things.erase(id);
  }

  Tracked* admit(Id id, const std::string& uid) {
    if (const auto found = things.find(id); found != things.end()) return &found->second;
    if (things.size() >= limits.things) {
      if (over.empty()) return nullptr;
      forget(over.begin()->second);
    }
    return &things.try_emplace(id, uid).first->second;
  }

  const scene::ItemPtr& itemOf(Id id, Tracked& tracked) const {
    if (tracked.item) return tracked.item;
    const Report& known = tracked.thing.known();
    auto item = std::make_shared<scene::Item>(tracked.thing.item());
    item->id = id;
    if (tracked.phase == Phase::kPredicted) {
      item->motion = scene::Motion{known.metresPerSecond.value_or(0),
                                   known.course.value_or(Degrees()), tracked.thing.placedAt()};
    } else if (!known.shape) {
      item->motion = scene::Motion{.since = tracked.thing.placedAt()};
    }
    if (tracked.phase == Phase::kStale) {
      item->attributes.set(kStaleKey, {"true", scene::Attributes::Kind::kJson});
    } else {
      item->attributes.erase(kStaleKey);
    }
    return tracked.item = std::move(item);
  }

  TrackerLimits limits;
  Time now = kLongAgo;
  std::unordered_map<Id, Tracked> things;
  std::set<std::pair<Time, Id>> current, over;
  scene::IdSet untaken, undrawn, removed;
  LiveLayer drawing;
  std::size_t shown = 0;
  std::uint64_t refused = 0;
};

Tracker::Tracker() : Tracker(TrackerLimits()) {}
Tracker::Tracker(TrackerLimits limits) : state_(std::make_unique<State>(limits)) {}
Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;
Tracker::~Tracker() = default;

bool Tracker::apply(const Report& report) {
  State& state = *state_;
  const auto isNumber = [](Time time) { return !std::isnan(time.time_since_epoch().count()); };
  if (report.uid.empty() || !std::isfinite(report.time.time_since_epoch().count()) ||
      !isNumber(report.stale.value_or(kNever)))
    return false;
  const bool tooFarAhead = state.now > kLongAgo && report.time > state.now + kMostAhead;
  const Time time = tooFarAhead ? state.now : report.time;
  const Id id = idOf(report.uid);
  Tracked* tracked = state.admit(id, report.uid);
  if (tracked == nullptr) {
    ++state.refused;
    return false;
  }
  // A receiver states its date only now and then, so its first fixes may have had the wrong one.
  if (report.uid.starts_with("gps:") && time < tracked->thing.known().time - Seconds(12 * 3600)) {
    state.withdraw(id, *tracked);
    *tracked = Tracked(report.uid);
  }
  const bool late = time < tracked->thing.known().time;
  const bool updates = report.kind == Report::Kind::kUpdate;
  const bool deleted = tracked->phase == Phase::kDeleted;
  if (late && (!updates || deleted)) return false;
  if (deleted && report.kind == Report::Kind::kExpire) return false;
  if (deleted || report.kind == Report::Kind::kDelete) {
    state.withdraw(id, *tracked);
    *tracked = Tracked(report.uid);
    if (!updates) tracked->phase = Phase::kDeleted;
  }

  const bool wasShown = tracked->isShown();
  const bool moved = !updates || tracked->thing.merge(report, time);
  if (!updates) tracked->thing.date(time);
  if (!late) tracked->expired = report.kind == Report::Kind::kExpire;
  tracked->heard = state.now;
  // A whole report may leave it without a place.
  if (wasShown && !tracked->isShown()) {
    state.withdraw(id, *tracked);
    --state.shown;
    tracked->taken = tracked->untaken = tracked->undrawn = false;
  }
  state.shown += !wasShown && tracked->isShown() ? 1 : 0;
  if (updates && report.position && isValid(*report.position) && !tracked->thing.known().shape)
    state.drawing.addFix(id, {time, *report.position});
  state.touch(id, *tracked);
  state.schedule(id, *tracked);
  return moved;
}

void Tracker::advance(Time now) {
  State& state = *state_;
  state.now = now;
  for (auto* agenda : {&state.current, &state.over}) {
    while (!agenda->empty() && agenda->begin()->first <= now) {
      const Id id = agenda->begin()->second;
      Tracked& tracked = state.things.at(id);
      if (state.phaseOf(tracked).second <= now) {
        state.forget(id);
      } else {
        state.unschedule(id, tracked);
        state.schedule(id, tracked);
      }
    }
  }
}

Tracker::Changes Tracker::takeChanges() {
  State& state = *state_;
  Changes changes;
  changes.items.reserve(state.untaken.size());
  for (const Id id : std::exchange(state.untaken, {})) {
    Tracked& tracked = state.things.at(id);
    tracked.untaken = false;
    tracked.taken = true;
    state.removed.erase(id);
    changes.items.push_back(state.itemOf(id, tracked));
  }
  const scene::IdSet removed = std::exchange(state.removed, {});
  changes.removed.assign(removed.begin(), removed.end());
  return changes;
}

scene::Layer Tracker::layer() {
  State& state = *state_;
  for (const Id id : std::exchange(state.undrawn, {})) {
    Tracked& tracked = state.things.at(id);
    tracked.undrawn = false;
    state.drawing.put(state.itemOf(id, tracked), tracked.thing.staleAt());
  }
  return state.drawing.layer();
}

std::vector<Report> Tracker::picture() const {
  std::vector<Report> reports;
  for (const auto& [id, tracked] : state_->things) {
    if (tracked.isOver() || !tracked.isShown()) continue;
    Report& report = reports.emplace_back(tracked.thing.known());
    // Its time must be that of its position, from which it is predicted.
    if (report.position) report.time = tracked.thing.placedAt();
    if (const Time stale = tracked.thing.staleAt(); stale < kNever) report.stale = stale;
  }
  std::ranges::sort(reports, {}, &Report::uid);
  return reports;
}

const Report* Tracker::find(std::string_view uid) const {
  const auto found = state_->things.find(idOf(uid));
  return found == state_->things.end() || found->second.phase == Phase::kDeleted
             ? nullptr
             : &found->second.thing.known();
}

std::optional<Time> Tracker::placedAt(std::string_view uid) const {
  const auto found = state_->things.find(idOf(uid));
  if (found == state_->things.end() || !found->second.thing.known().position) return std::nullopt;
  return found->second.thing.placedAt();
}

std::vector<Tracker::Memory> Tracker::memories() const {
  std::vector<Memory> memories;
  memories.reserve(state_->things.size());
  for (const auto& [id, tracked] : state_->things) {
    const Thing& thing = tracked.thing;
    memories.push_back({thing.known(), thing.placedAt(), thing.steeredAt(), tracked.heard,
                        tracked.expired, tracked.phase == Phase::kDeleted});
  }
  return memories;
}

void Tracker::restore(Memory memory) {
  State& state = *state_;
  const Id id = idOf(memory.known.uid);
  if (state.things.contains(id)) state.forget(id);
  Tracked* tracked = state.admit(id, memory.known.uid);
  if (tracked == nullptr) return;
  tracked->thing = Thing(std::move(memory.known), memory.placedAt, memory.steeredAt);
  tracked->heard = memory.heard;
  tracked->expired = memory.expired;
  if (memory.deleted) tracked->phase = Phase::kDeleted;
  state.shown += tracked->isShown() ? 1 : 0;
  state.touch(id, *tracked);
  state.schedule(id, *tracked);
}

std::size_t Tracker::size() const {
  return state_->shown;
}

std::uint64_t Tracker::refused() const {
  return state_->refused;
}

}  // namespace tellurion::feeds
