#include "live/cot/picture.h"

#include <algorithm>

#include "feeds/cot/event.h"
#include "feeds/cot/plan.h"
#include "feeds/cot/writing.h"
#include "feeds/decoder.h"
#include "feeds/thing.h"
#include "scene/motion.h"

namespace tellurion::live {
namespace {

namespace cot = feeds::cot;
using feeds::Report;
using scene::Seconds;
using scene::Time;

constexpr std::size_t kMostKeptBytes = 256 << 20, kMostPlanned = 20'000;
constexpr std::size_t kMostDeletions = 10'000, kLongestDeletion = 2048;
// The plan must outlast a day out of coverage. What moves must not seem current for long.
constexpr Seconds kPlanLife{24 * 3600}, kPlanRefresh{3600}, kMoverLife{60}, kMoverRefresh{1.5};

}  // namespace

CotPicture::CotPicture() : tracker_({.trail = {.fixes = 0}}) {}

void CotPicture::forget(const std::string& uid) {
  const auto found = kept_.find(uid);
  if (found == kept_.end()) return;
  keptBytes_ -= found->second.message->size();
  kept_.erase(found);
}

void CotPicture::keep(const std::string& uid, Kept kept) {
  if (keptBytes_ + kept.message->size() > kMostKeptBytes && !isPlanned(uid)) {
    forget(uid);
    if (keptBytes_ + kept.message->size() > kMostKeptBytes) return;
  }
  Kept& place = kept_[uid];
  keptBytes_ += kept.message->size() - (place.message ? place.message->size() : 0);
  place = std::move(kept);
  place.number = ++keepings_;
}

void CotPicture::remember(const std::string& uid, CotMessagePtr deletion) {
  if (deletion->size() > kLongestDeletion) return;
  deletions_.emplace_back(uid, std::move(deletion));
  if (deletions_.size() > kMostDeletions) deletions_.pop_front();
}

void CotPicture::put(const Report& report, const CotMessagePtr& message) {
  // The tracker only judges which is the newest, so it need not hold what the event says.
  if (!tracker_.apply(
          {.kind = report.kind, .uid = report.uid, .time = report.time, .stale = report.stale}))
    return;
  if (report.kind == Report::Kind::kUpdate) {
    keep(report.uid, {message, report.time,
                      report.stale.value_or(report.time + feeds::kindOf(report.uid).life)});
    return;
  }
  forget(report.uid);
  if (report.kind == Report::Kind::kDelete) remember(report.uid, message);
}

void CotPicture::publish(const Report& report, Time now, News& news) {
  if (isPlanned(report.uid)) return;
  if (report.kind != Report::Kind::kUpdate) {
    unsent_.erase(report.uid);
    if (!kept_.contains(report.uid)) {
      tracker_.apply(report);
      return;
    }
    const auto message =
        report.event
            ? std::make_shared<CotMessage>(report.event)
            : std::make_shared<CotMessage>(cot::deletionOf(
                  report.uid, {}, report.kind == Report::Kind::kDelete, now, {.tagged = true}));
    put(report, message);
    if (!kept_.contains(report.uid)) news.push_back(message);
  } else if (report.event) {
    const Report* known = tracker_.find(report.uid);
    // Protobuf rounds times to the millisecond.
    if (known != nullptr && known->time + Seconds(0.0006) >= report.time) return;
    const auto message = std::make_shared<CotMessage>(report.event);
    put(report, message);
    known = tracker_.find(report.uid);
    if (known != nullptr && known->time == report.time) news.push_back(message);
  } else if (tracker_.apply(report)) {
    if (report.position || report.shape) {
      unsent_[report.uid] = report.time;
    } else if (const auto kept = kept_.find(report.uid); report.name && kept != kept_.end()) {
      // A ship's name comes apart from its position. TAK takes only what is later.
      unsent_.try_emplace(report.uid, kept->second.time + Seconds(0.001));
    }
  }
}

void CotPicture::advance(Time now, News& news) {
  for (const auto& [uid, placed] : std::exchange(unsent_, {})) {
    const Report* known = tracker_.find(uid);
    if (known == nullptr) continue;
    const feeds::ThingKind& kind = feeds::kindOf(uid);
    Report report = *known;
    report.time = placed;
    if (!report.stale) report.stale = placed + (report.shape ? kPlanLife : kind.life);
    if (!report.name) report.name = uid.substr(kind.prefix.size());
    if (!report.symbol && !report.shape) report.symbol = std::string(kind.symbol);
    if (!report.style) report.style = scene::Style{.stroke = kind.colour};
    for (cot::Written& event : cot::eventsOf(report, {.tagged = true})) {
      news.push_back(std::make_shared<CotMessage>(std::move(event.xml)));
      keep(event.uid, {news.back(), placed, *report.stale});
    }
  }
  tracker_.advance(now);
  tracker_.takeChanges();
  std::erase_if(kept_, [&](const auto& each) {
    const bool isStale = each.second.stale <= now;
    keptBytes_ -= isStale ? each.second.message->size() : 0;
    return isStale;
  });
}

void CotPicture::withdraw(const std::pair<std::string, std::string>& part, Time now, News& news) {
  news.push_back(std::make_shared<CotMessage>(
      cot::deletionOf(part.first, part.second, true, now, {.tagged = true})));
  forget(part.first);
  remember(part.first, news.back());
  plannedUids_.erase(part.first);
}

void CotPicture::send(Planned& planned, const scene::Scene& scene, Time clock, Time now,
                      News& news) {
  const scene::Item& item = *planned.item;
  const bool moves = scene::moves(scene, item);
  // A unit that was saved from a feed may report again, and must then not be taken for the plan.
  const auto stated = item.attributes.find(cot::kTypeKey);
  const bool isUnit = stated && stated->text.starts_with("a-");
  if (planned.uid.empty())
    planned.uid =
        cot::uidOf(item, [&](const std::string& uid) { return isUnit || isPlanned(uid); });
  Report report = cot::reportOf(scene, item, clock);
  report.uid = planned.uid;
  report.time = now;
  report.stale = now + (moves ? kMoverLife : kPlanLife);
  planned.due = now + (moves ? kMoverRefresh : kPlanRefresh);

  std::vector<cot::Written> events = cot::eventsOf(report, {.tagged = true, .planned = true});
  std::erase_if(
      events, [](const cot::Written& event) { return event.xml.size() > feeds::kMaxMessageBytes; });
  // TAK cannot turn a marker into a shape, nor one shape into another.
  for (std::size_t i = 0; i < planned.parts.size(); ++i) {
    const auto& [uid, type] = planned.parts[i];
    const bool stays = i < events.size() && events[i].uid == uid &&
                       (events[i].type == type || (type[0] == 'a' && events[i].type[0] == 'a'));
    if (!stays) withdraw(planned.parts[i], now - Seconds(0.001), news);
  }
  planned.parts.clear();
  for (cot::Written& event : events) {
    planned.parts.emplace_back(event.uid, event.type);
    plannedUids_[event.uid] = item.id;
    news.push_back(std::make_shared<CotMessage>(std::move(event.xml)));
    keep(event.uid, {news.back(), now, *report.stale});
  }
}

std::size_t CotPicture::show(const scene::Scene& scene, Time clock, Time now, News& news) {
  ++showings_;
  std::size_t count = 0;
  for (const scene::FlatLayer& flat : scene::flatLayers(scene)) {
    if (!flat.visible) continue;
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (!scene::isShown(*item, clock) || !cot::hasEvents(scene, *item) || ++count > kMostPlanned)
        continue;
      Planned& planned = planned_[item->id];
      planned.seen = showings_;
      const auto* ring = item->as<scene::Ring>();
      const bool follows = ring != nullptr && ring->follows;
      const bool changed = planned.item != item && (!planned.item || *planned.item != *item);
      planned.item = item;
      if (changed || now >= planned.due) send(planned, scene, clock, now, news);
      // What it follows may be moved by an edit, which leaves the ring itself as it was.
      if (follows) planned.due = std::min(planned.due, now + 4 * kMoverRefresh);
    }
  }
  std::erase_if(planned_, [&](const auto& each) {
    if (each.second.seen == showings_) return false;
    for (const auto& part : each.second.parts) withdraw(part, now, news);
    return true;
  });
  return count - std::min(count, kMostPlanned);
}

void CotPicture::restore(const std::string& uid) {
  planned_.at(plannedUids_.at(uid)).due = {};
}

CotMessagePtr CotPicture::next(Cursor& cursor, Time now) const {
  const auto found =
      std::find_if(kept_.upper_bound(cursor.uid), kept_.end(), [&](const auto& each) {
        return each.second.stale > now && each.second.number <= cursor.upTo;
      });
  if (found == kept_.end()) return nullptr;
  cursor.uid = found->first;
  return found->second.message;
}

CotPicture::News CotPicture::deletions() const {
  News gone;
  for (const auto& [uid, message] : deletions_) {
    if (!kept_.contains(uid)) gone.push_back(message);
  }
  return gone;
}

}  // namespace tellurion::live
