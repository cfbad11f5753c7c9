#include "feeds/live_layer.h"

#include <algorithm>

#include "base/text.h"
#include "feeds/tracker.h"
#include "geo/geodesic.h"

namespace tellurion::feeds {
namespace {

constexpr double kStaleOpacity = 0.45;

// Losing the fix whose neighbours are closest in time thins a full trail evenly, so that one of ten
// fixes a second is as long as any other.
void thin(std::vector<scene::Fix>& fixes) {
  std::size_t least = 0;
  scene::Seconds gap(HUGE_VAL);
  for (std::size_t i = 1; i + 1 < fixes.size(); ++i) {
    if (const scene::Seconds span = fixes[i + 1].time - fixes[i - 1].time; span < gap) {
      gap = span;
      least = i;
    }
  }
  fixes.erase(fixes.begin() + static_cast<std::ptrdiff_t>(least));
}

}  // namespace

double playSpeedOf(const scene::Attributes& attributes) {
  const auto value = attributes.find(kPlaySpeedKey);
  const double factor = value ? numberIn(value->text).value_or(1) : 1;
  return factor >= 1e-3 ? factor : 1;
}

double reportedSpeedOf(const scene::Item& item) {
  return item.motion ? item.motion->metresPerSecond / playSpeedOf(item.attributes) : 0;
}

bool isStale(const scene::Item& item) {
  return item.attributes.find(kStaleKey) ==
         scene::Attributes::Value{"true", scene::Attributes::Kind::kJson};
}

LiveLayer::Entry& LiveLayer::entryOf(scene::Id id) {
  const auto [found, added] = indices_.try_emplace(id, entries_.size());
  if (added) entries_.push_back({id});
  Entry& entry = entries_[found->second];
  entry.drawn = nullptr;
  if (entry.item) lists_[entry.stale] = nullptr;
  return entry;
}

void LiveLayer::put(scene::ItemPtr item, std::optional<scene::Time> until) {
  Entry& entry = entryOf(item->id);
  if (item->motion && item->motion->since && !item->shape)
    addFix(entry, {*item->motion->since, item->position});
  entry.stale = isStale(*item);
  entry.item = std::move(item);
  entry.until = until;
  lists_[entry.stale] = nullptr;
}

void LiveLayer::addFix(scene::Id id, const scene::Fix& fix) {
  if (limits_.fixes > 0) addFix(entryOf(id), fix);
}

void LiveLayer::addFix(Entry& entry, const scene::Fix& fix) const {
  std::vector<scene::Fix>& fixes = entry.fixes;
  const auto at = !fixes.empty() && fixes.back().time < fix.time
                      ? fixes.end()
                      : std::ranges::lower_bound(fixes, fix.time, {}, &scene::Fix::time);
  if (at != fixes.end() && at->time == fix.time) {
    *at = fix;
    return;
  }
  fixes.insert(at, fix);
  const scene::Time oldest = fixes.back().time - limits_.length;
  if (fixes.front().time < oldest)
    fixes.erase(fixes.begin(), std::ranges::lower_bound(fixes, oldest, {}, &scene::Fix::time));
  if (fixes.size() > limits_.fixes) thin(fixes);
}

void LiveLayer::remove(scene::Id id) {
  const auto found = indices_.find(id);
  if (found == indices_.end()) return;
  const std::size_t index = found->second;
  indices_.erase(found);
  if (entries_[index].item) lists_[entries_[index].stale] = nullptr;
  if (index + 1 < entries_.size()) {
    entries_[index] = std::move(entries_.back());
    indices_[entries_[index].id] = index;
  }
  entries_.pop_back();
}

scene::ItemPtr withTrail(const scene::ItemPtr& bare, std::span<const scene::Fix> fixes,
                         std::optional<scene::Time> until) {
  const scene::Item& item = *bare;
  const auto isElsewhere = [&](const scene::Fix& fix) {
    return fix.position.place != item.position.place;
  };
  if (item.shape || item.track || !item.motion || std::ranges::none_of(fixes, isElsewhere))
    return bare;

  scene::Track track;
  track.segments.emplace_back().reserve(fixes.size() + 1);
  track.segments[0].assign(fixes.begin(), fixes.end());
  if (item.motion->metresPerSecond != 0) {
    const scene::Fix last = fixes.back();
    scene::Seconds ahead = kLongestPrediction;
    if (until) ahead = std::clamp(*until - last.time, scene::Seconds(0), ahead);
    const Course course{item.motion->metresPerSecond * ahead.count(), item.motion->course};
    track.segments[0].push_back(
        {last.time + ahead, {destination(last.position.place, course), last.position.height}});
  }
  auto drawn = std::make_shared<scene::Item>(item);
  drawn->track = std::move(track);
  return drawn;
}

scene::Layer LiveLayer::layer() {
  for (const bool stale : {false, true}) {
    if (lists_[stale]) continue;
    std::vector<scene::ItemPtr> items;
    for (Entry& entry : entries_) {
      if (!entry.item || entry.stale != stale) continue;
      if (!entry.drawn) entry.drawn = withTrail(entry.item, entry.fixes, entry.until);
      items.push_back(entry.drawn);
    }
    lists_[stale] = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items));
  }
  scene::Layer layer{.id = idOf("\nlive"), .name = "Live", .locked = true, .items = lists_[0]};
  layer.children.push_back({.id = idOf("\nstale"),
                            .name = "Stale",
                            .locked = true,
                            .opacity = kStaleOpacity,
                            .items = lists_[1]});
  return layer;
}

}  // namespace tellurion::feeds
