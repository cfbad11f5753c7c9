#include "feeds/alerts.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "feeds/fence.h"
#include "feeds/live_layer.h"
#include "scene/motion.h"
#include "vector/envelope_index.h"

namespace tellurion::feeds {
namespace {

using scene::Id;
using scene::ItemPtr;
using scene::Time;

struct Watched {
  Fence fence;
  bool fed = false;
  bool fresh = true;  // What is inside it is still to be found.
};

struct Subject {
  ItemPtr item;
  bool fed = false, moving = false;
  bool fresh = true;
  std::vector<Id> inside;
  std::optional<scene::Fix> reported;  // Of a tracked thing, when it was last judged.
};

// Whether it can be taken to have gone straight from one to the other. It has not after a long
// silence, or where a log starts again.
bool isOneLeg(const scene::Fix& from, const scene::Fix& to, const scene::Item& thing) {
  constexpr double kFastestMetresPerSecond = 1000, kMetresInDegree = 111'000;
  const LatLon start = from.position.place, end = to.position.place;
  const double east = std::remainder(end.lon.degrees - start.lon.degrees, 360);
  const double metres = std::hypot(kMetresInDegree * east * std::cos(start.lat.radians()),
                                   kMetresInDegree * (end.lat.degrees - start.lat.degrees),
                                   to.position.height.metres - from.position.height.metres);
  const scene::Seconds taken = to.time - from.time;
  return from.position != to.position && taken <= kLongestPrediction &&
         metres <= kFastestMetresPerSecond * taken.count() * playSpeedOf(thing.attributes);
}

Vertex vertexAt(double lat, double lon) {
  constexpr double kSteps = 1e6;
  return {static_cast<int>((lon + 180) * kSteps), static_cast<int>((lat + 90) * kSteps)};
}

class FenceIndex {
 public:
  explicit FenceIndex(std::vector<Watched*> fences = {}) : fences_(std::move(fences)) {
    std::vector<Envelope> boxes;
    for (const Watched* watched : fences_) {
      const Bounds box = watched->fence.bounds();
      boxes.push_back({vertexAt(box.south, box.west), vertexAt(box.north, box.east)});
      crossesAntimeridian_ |= box.east >= 180;
    }
    if (!boxes.empty()) index_.emplace(boxes);
  }

  const std::vector<Watched*>& fences() const { return fences_; }

  // Those whose bounds meet the box of two places.
  void findBetween(LatLon from, LatLon to, std::vector<Watched*>& found) const {
    if (!index_) return;
    const double span = std::remainder(to.lon.degrees - from.lon.degrees, 360);
    const double start = std::remainder((span < 0 ? to : from).lon.degrees, 360);
    const double end = start + std::abs(span);
    const double south = std::min(from.lat.degrees, to.lat.degrees);
    const double north = std::max(from.lat.degrees, to.lat.degrees);
    for (int turn = end > 180 ? -1 : 0; turn <= (crossesAntimeridian_ ? 1 : 0); ++turn) {
      const Envelope box{vertexAt(south, std::max(start + 360 * turn, -180.0)),
                         vertexAt(north, end + 360 * turn)};
      index_->anyOf(box, [this, &found](std::uint32_t number) {
        if (std::ranges::count(found, fences_[number]) == 0) found.push_back(fences_[number]);
        return false;
      });
    }
  }

 private:
  std::vector<Watched*> fences_;
  std::optional<EnvelopeIndex> index_;
  bool crossesAntimeridian_ = false;
};

bool mayMove(const scene::Item& item) {
  const auto* ring = item.as<scene::Ring>();
  return ring != nullptr &&
         (ring->follows || item.motion || item.track || item.orbit || item.animation);
}

}  // namespace

std::string textOf(const Alert& alert) {
  return fmt::format("{} {} {}", alert.thingName.empty() ? "An unnamed entity" : alert.thingName,
                     alert.kind == Alert::Kind::kEntry ? "entered" : "left",
                     alert.areaName.empty() ? "an unnamed area" : alert.areaName);
}

struct AlertWatch::State {
  void dropFence(Id id) { refenced |= fences.erase(id) > 0; }

  void noteShape(const ItemPtr& item, bool fed) {
    const auto old = fences.find(item->id);
    if (old != fences.end() && old->second.fence.item == item) return;
    auto fence = fed && isStale(*item) ? std::nullopt : Fence::of(item);
    if (!fence) return dropFence(item->id);
    // One that is only sent again, or has moved, goes on as it was.
    const bool fresh = old == fences.end() || old->second.fence.item->shape != item->shape;
    fences.insert_or_assign(item->id, Watched{std::move(*fence), fed, fresh});
    refenced = true;
  }

  void noteEntity(const scene::Scene& scene, const ItemPtr& item, bool fed) {
    Subject& subject = subjects[item->id];
    if (subject.item == item) return;
    subject.item = item;
    subject.fed = fed;
    subject.moving = !fed && scene::moves(scene, *item);
    if (!subject.moving) changed.push_back(item->id);
  }

  void noteChanges(const scene::Scene& scene, const Tracker::Changes& changes) {
    for (const Id id : changes.removed) {
      subjects.erase(id);
      dropFence(id);
    }
    for (const ItemPtr& item : changes.items) {
      item->shape ? noteShape(item, true) : noteEntity(scene, item, true);
      if (item->shape) subjects.erase(item->id);
    }
  }

  // A scene's entities may be millions, so they are noted only while there are fences.
  void noteScene(const scene::Scene& scene) {
    std::vector<scene::ItemList> present;
    for (const scene::FlatLayer& flat : scene::flatLayers(scene))
      present.push_back(flat.layer->items);
    const bool edited = present != lists;
    lists = std::move(present);
    const auto forEachItem = [&](const auto& visit) {
      for (const scene::ItemList& list : lists) std::ranges::for_each(*list, visit);
    };
    if (edited) {
      forEachItem([&](const ItemPtr& item) {
        if (item->shape) noteShape(item, false);
      });
      refenced |= std::erase_if(fences, [&](const auto& entry) {
                    return !entry.second.fed &&
                           scene::findItem(scene, entry.first) != entry.second.fence.item;
                  }) > 0;
    }
    if (fences.empty() ? !hasEntities : hasEntities && !edited) return;
    hasEntities = !fences.empty();
    movers.clear();
    if (hasEntities) {
      forEachItem([&](const ItemPtr& item) {
        if (!item->shape) noteEntity(scene, item, false);
      });
    }
    std::erase_if(subjects, [&](const auto& entry) {
      const auto& [id, subject] = entry;
      if (subject.fed) return false;
      if (!hasEntities || scene::findItem(scene, id) != subject.item) return true;
      if (subject.moving) movers.push_back(id);
      return false;
    });
  }

  static scene::Position reportedPosition(const scene::Item& item) {
    return item.clamped ? scene::Position{item.position.place} : item.position;
  }

  // True if it has moved.
  bool centre(Watched& watched, const scene::Scene& scene, Time time) const {
    const scene::Item& item = *watched.fence.item;
    const auto* ring = item.as<scene::Ring>();
    if (ring == nullptr) return false;
    const auto leader = subjects.find(ring->follows);
    const scene::Position at =
        leader != subjects.end() && leader->second.fed ? reportedPosition(*leader->second.item)
        : watched.fed && !ring->follows                ? reportedPosition(item)
                                                       : scene::positionAt(scene, item, time);
    return std::exchange(watched.fence.centre, at) != at;
  }

  // True if any fence is new or has moved.
  bool indexFences(const scene::Scene& scene, Time time) {
    if (std::exchange(refenced, false)) {
      std::vector<Watched*> still, mobile;
      for (auto& [id, watched] : fences) {
        centre(watched, scene, time);
        (mayMove(*watched.fence.item) ? mobile : still).push_back(&watched);
      }
      fixed = FenceIndex(std::move(still));
      moving = FenceIndex(std::move(mobile));
      return true;
    }
    bool moved = false;
    for (Watched* watched : moving.fences()) moved |= centre(*watched, scene, time);
    if (moved) moving = FenceIndex(moving.fences());
    return moved;
  }

  void judge(Subject& subject, const scene::Scene& scene, Time time, std::vector<Alert>& alerts) {
    const scene::Item& item = *subject.item;
    const scene::Position position =
        subject.fed ? reportedPosition(item) : scene::positionAt(scene, item, time);
    near.clear();
    std::erase_if(subject.inside, [&](Id id) { return !fences.contains(id); });
    for (const Id id : subject.inside) near.push_back(&fences.at(id));
    const std::size_t held = near.size();
    std::optional<scene::Fix> earlier;
    if (subject.fed && item.motion && item.motion->since) {
      const scene::Fix now{*item.motion->since, position};
      earlier = std::exchange(subject.reported, now);
      if (earlier && !isOneLeg(*earlier, now, item)) earlier.reset();
    }
    fixed.findBetween(earlier ? earlier->position.place : position.place, position.place, near);
    moving.findBetween(position.place, position.place, near);

    subject.inside.clear();
    for (std::size_t i = 0; i < near.size(); ++i) {
      const Fence& fence = near[i]->fence;
      const scene::Item& area = *fence.item;
      if (const auto* ring = area.as<scene::Ring>(); ring && ring->follows == item.id) continue;
      const auto raise = [&](Alert::Kind kind, const scene::Position& at) {
        const auto& period = area.shownDuring;
        if (!subject.fresh && !near[i]->fresh &&
            (kind == Alert::Kind::kEntry ? fence.onEntry : fence.onExit) &&
            !(period && (time < period->start || time > period->end)))
          alerts.push_back({kind, item.id, area.id, item.name, area.name, time, at});
      };
      bool was = i < held, is = fence.holds(position, was && !near[i]->fresh, levels);
      if (!was && !is && earlier && !near[i]->fresh && !mayMove(area)) {
        if (const auto entry = fence.firstOn(earlier->position, position, levels)) {
          raise(Alert::Kind::kEntry, *entry);
          was = true;
          is = fence.holds(position, was, levels);
        }
      }
      if (is) subject.inside.push_back(area.id);
      if (is != was) raise(is ? Alert::Kind::kEntry : Alert::Kind::kExit, position);
    }
    subject.fresh = false;
  }

  Levels levels;
  bool hasGeoid = false, hasEntities = false, refenced = false;
  std::vector<scene::ItemList> lists;
  std::unordered_map<Id, Watched> fences;
  std::unordered_map<Id, Subject> subjects;
  std::vector<Id> movers, changed;
  FenceIndex fixed, moving;
  std::vector<Watched*> near;
};

AlertWatch::AlertWatch(std::function<MslHeight(LatLon)> ground)
    : state_(std::make_unique<State>()) {
  state_->levels.ground = std::move(ground);
}
AlertWatch::AlertWatch(AlertWatch&&) noexcept = default;
AlertWatch& AlertWatch::operator=(AlertWatch&&) noexcept = default;
AlertWatch::~AlertWatch() = default;

std::vector<Alert> AlertWatch::update(const scene::Scene& scene, const Tracker::Changes& changes,
                                      Time time) {
  State& state = *state_;
  state.changed.clear();
  state.noteChanges(scene, changes);
  state.noteScene(scene);
  const bool fencesMoved = state.indexFences(scene, time);
  std::vector<Alert> alerts;
  if (state.fences.empty()) return alerts;
  if (!std::exchange(state.hasGeoid, true)) state.levels.geoid = Geoid::egm96().value_or(Geoid());

  if (fencesMoved) {
    for (auto& [id, subject] : state.subjects) state.judge(subject, scene, time, alerts);
    for (auto& [id, watched] : state.fences) watched.fresh = false;
  } else {
    for (const auto* ids : {&state.changed, &state.movers}) {
      for (const Id id : *ids) {
        if (const auto found = state.subjects.find(id); found != state.subjects.end())
          state.judge(found->second, scene, time, alerts);
      }
    }
  }
  return alerts;
}

}  // namespace tellurion::feeds
