#include "feeds/thing.h"

#include <algorithm>
#include <cmath>

#include "scene/validity.h"

namespace tellurion::feeds {
namespace {

using scene::Attributes;
using scene::Seconds;
using scene::Time;

constexpr Time kLongAgo{Seconds(-HUGE_VAL)};
// A receiver at rest reports about this much, on a course that means nothing.
constexpr double kDriftMetresPerSecond = 0.15;
constexpr double kFastestMetresPerSecond = 1e5;
constexpr Attributes::Value kNull{"null", Attributes::Kind::kJson};

// A ship at anchor reports every three minutes. The last place of a lost GPS unit is worth keeping.
constexpr std::array<ThingKind, 4> kKinds{{
    {"mmsi:", "boat", {64, 200, 232, 255}, Seconds(600), Seconds(1800)},
    {"icao:", "aircraft", {255, 214, 64, 255}, Seconds(60), Seconds(240)},
    {"gps:", "marker", {255, 96, 176, 255}, Seconds(30), Seconds(12 * 3600)},
    {"", "", scene::Style().stroke, Seconds(300), Seconds(1800)},
}};

bool haveSameKeys(const Attributes& a, const Attributes& b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (&a.key(i) != &b.key(i) && a.key(i) != b.key(i)) return false;
  }
  return true;
}

void mergeAttributes(Attributes& known, const Attributes& given, bool newest) {
  if (given.size() == 0 || known == given) return;
  const std::vector<Attributes::Value> values = given.values();
  const bool replaces = known.size() == 0 || (newest && haveSameKeys(known, given));
  if (replaces && given.size() <= Thing::kMostAttributes &&
      std::ranges::count(values, kNull) == 0) {
    known = given;
    return;
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto old = known.find(given.key(i));
    if (old ? !newest || *old == values[i] : known.size() >= Thing::kMostAttributes) continue;
    values[i] == kNull ? known.erase(given.key(i)) : known.set(given.key(i), values[i]);
  }
}

template <class Part>
void take(Part& known, const Part& given, bool newest) {
  if (given && (newest || !known)) known = given;
}

}  // namespace

const ThingKind& kindOf(std::string_view uid) {
  return *std::ranges::find_if(kKinds,
                               [&](const ThingKind& kind) { return uid.starts_with(kind.prefix); });
}

bool isValid(const scene::Position& position) {
  return std::abs(position.place.lat.degrees) <= 90 &&
         std::abs(position.place.lon.degrees) <= 180 && std::abs(position.height.metres) < 1e12;
}

Thing::Thing(std::string uid)
    : known_{.uid = std::move(uid), .time = kLongAgo},
      kind_(&kindOf(known_.uid)),
      placedAt_(kLongAgo),
      steeredAt_(kLongAgo) {}

Thing::Thing(Report known, Time placedAt, Time steeredAt)
    : known_(std::move(known)),
      kind_(&kindOf(known_.uid)),
      placedAt_(placedAt),
      steeredAt_(steeredAt) {}

bool Thing::merge(const Report& report, Time time) {
  const bool newest = time >= known_.time;
  if (report.event) {
    if (!newest) return false;
    *this = Thing(std::move(known_.uid));
  }
  const bool placed = report.position && isValid(*report.position) && time >= placedAt_;
  if (placed) {
    known_.position = report.position;
    known_.aloft = report.aloft;
    placedAt_ = time;
    // A stale time that was stated earlier must not outlast its use.
    if (!report.stale && known_.stale && *known_.stale < time + kind_->life) known_.stale.reset();
  }
  if ((report.metresPerSecond || report.course || report.climbMetresPerSecond) &&
      time >= steeredAt_) {
    const auto isSane = [](double number) { return std::abs(number) < kFastestMetresPerSecond; };
    take(known_.metresPerSecond, report.metresPerSecond,
         report.metresPerSecond && isSane(*report.metresPerSecond));
    take(known_.course, report.course, report.course && isSane(report.course->degrees));
    take(known_.climbMetresPerSecond, report.climbMetresPerSecond, true);
    steeredAt_ = time;
  }
  if (newest) {
    known_.time = time;
    known_.event = report.event;
  }
  mergeDetails(report, newest);
  return placed || (newest && !report.position);
}

void Thing::mergeDetails(const Report& report, bool newest) {
  if (newest) {
    take(known_.start, report.start, true);
    take(known_.stale, report.stale, true);
  }
  take(known_.name, report.name, newest);
  take(known_.symbol, report.symbol, newest);
  // What a scene would refuse must not reach one.
  if (report.style && report.style != known_.style &&
      !scene::faultOf(scene::Item{.id = {1}, .style = *report.style}))
    take(known_.style, report.style, newest);
  if (report.shape && report.shape != known_.shape &&
      !scene::faultOf(scene::Item{.id = {1}, .shape = report.shape}))
    take(known_.shape, report.shape, newest);
  mergeAttributes(known_.attributes, report.attributes, newest);
}

bool Thing::moves() const {
  return known_.position && known_.course && std::isfinite(known_.course->degrees) &&
         known_.metresPerSecond > kDriftMetresPerSecond &&
         known_.metresPerSecond < kFastestMetresPerSecond;
}

Time Thing::staleAt() const {
  if (known_.stale) return *known_.stale;
  // An area is sent once, and holds until it is deleted.
  if (known_.shape && !moves()) return Time(Seconds(HUGE_VAL));
  return (known_.position ? placedAt_ : known_.time) + kind_->life;
}

scene::Item Thing::item() const {
  scene::Item item{
      .name = known_.name ? *known_.name : known_.uid.substr(kind_->prefix.size()),
      .symbol = known_.symbol ? *known_.symbol : std::string(known_.shape ? "" : kind_->symbol),
      .position = known_.position.value_or(scene::Position()),
      .style = known_.style.value_or(scene::Style{.stroke = kind_->colour}),
      .clamped = !known_.aloft,
      .attributes = known_.attributes,
      .shape = known_.shape};
  // Most senders give the time of sending as the start, which a slower clock here would hide.
  if (known_.start && *known_.start > known_.time + Seconds(5))
    item.shownDuring = scene::Period{*known_.start, Time(Seconds(HUGE_VAL))};
  return item;
}

}  // namespace tellurion::feeds
