#include "live/interest/live_picture.h"

#include "geo/geodesic.h"
#include "scene/paths.h"

namespace tellurion::live {
namespace {

constexpr scene::Seconds kEasing(0.5);

}  // namespace

void LivePicture::restart() {
  slots_.clear();
  receipt_ = {};
  complete_ = false;
  for (auto& entry : shown_) entry.second.confirmed = false;
}

LivePicture::Slot* LivePicture::slotOf(WireReader& in) {
  const std::uint64_t slot = in.count();
  in.expect(slot < scene::kMaxItems);
  return in.ok() ? &slots_[slot] : nullptr;
}

void LivePicture::takeSample(WireReader& in, Slot& slot, std::uint64_t order, scene::Time time) {
  const scene::Seconds age(static_cast<double>(in.integer()) / 1e6);
  const Sample sample = Sample::read(in, time - age);
  if (!in.ok() || order < slot.order) return;
  slot.order = order;
  slot.sample = sample;
  if (onSample) onSample(sample);
}

void LivePicture::show(const Slot& slot, scene::Time clock) {
  const auto found = shown_.find(slot.id);
  if (found == shown_.end()) return;
  Shown& shown = found->second;
  if (slot.sample.time < shown.sample.time - scene::Seconds(1e-3)) layer_.remove(slot.id);
  shown.before = std::exchange(shown.sample, slot.sample);
  shown.corrected = clock;
  changed_.insert(slot.id);
}

void LivePicture::hide(scene::Id id, std::uint64_t slot) {
  const auto found = shown_.find(id);
  // It may have come back in another slot.
  if (found == shown_.end() || found->second.slot != slot) return;
  shown_.erase(found);
  changed_.erase(id);
  easing_.erase(id);
  layer_.remove(id);
}

void LivePicture::readMotions(WireReader& in, scene::Time clock) {
  const std::uint64_t number = in.count();
  const scene::Time time = readTime(in);
  while (in.more()) {
    Slot* slot = slotOf(in);
    if (!slot) return;
    takeSample(in, *slot, 2 * number, time);
    if (slot->order == 2 * number) show(*slot, clock);
  }
  receipt_.add(number);
}

void LivePicture::readEntities(WireReader& in, scene::Time clock) {
  const std::uint64_t order = 2 * in.count() + 1;
  const scene::Time time = readTime(in);
  while (in.more()) {
    const auto record = in.kind<EntityRecord>();
    if (record == EntityRecord::kComplete) {
      complete_ = true;
      for (auto each = shown_.begin(); each != shown_.end();) {
        const auto& [id, shown] = *each++;
        if (!shown.confirmed) hide(id, shown.slot);
      }
      continue;
    }
    const std::uint64_t number = WireReader(in).count();
    Slot* slot = slotOf(in);
    if (!slot) return;
    if (record == EntityRecord::kDrop) {
      hide(std::exchange(slot->id, {}), number);
      if (slot->order <= order) slots_.erase(number);
      continue;
    }
    in.expect(record == EntityRecord::kDescribe);
    scene::ItemPtr item = itemOfDescription(in.text());
    takeSample(in, *slot, order, time);
    if (!item || !in.ok()) continue;
    if (slot->id != item->id) hide(std::exchange(slot->id, item->id), number);
    const auto [found, added] = shown_.try_emplace(item->id, Shown{.sample = slot->sample});
    found->second.description = std::move(item);
    found->second.slot = number;
    found->second.confirmed = true;
    show(*slot, clock);
    if (added) found->second.before.reset();
  }
}

scene::ItemPtr LivePicture::eased(const scene::ItemPtr& item, scene::Time time,
                                  scene::Seconds length, const Ellipsoid& on) const {
  const Shown& shown = shown_.at(item->id);
  const double share = std::clamp((time - shown.corrected) / length, 0.0, 1.0);
  const scene::Position position = scene::between(
      shown.before->at(time, on), shown.sample.at(time, on), share * share * (3 - 2 * share));
  auto copy = std::make_shared<scene::Item>(*item);
  copy->position = position;
  copy->motion = scene::Motion{shown.sample.metresPerSecond, shown.sample.course, time};
  if (!item->track) return copy;

  std::vector<scene::Fix> fixes = item->track->segments[0];
  // The trail would otherwise double back from the new report.
  std::erase_if(
      fixes, [&](const scene::Fix& fix) { return fix.time >= std::min(time, shown.sample.time); });
  fixes.push_back({time, position});
  const scene::Time end = time + feeds::kLongestPrediction / 10;
  fixes.push_back({end, shown.sample.at(end, on)});
  copy->track = scene::Track{.segments = {std::move(fixes)}};
  return copy;
}

scene::Layer LivePicture::layerAt(scene::Time time, double rate, const Ellipsoid& on) {
  for (const scene::Id id : changed_) {
    const Shown& shown = shown_.at(id);
    auto item = std::make_shared<scene::Item>(*shown.description);
    item->position = shown.sample.position;
    if (!item->shape || shown.sample.metresPerSecond != 0)
      item->motion =
          scene::Motion{shown.sample.metresPerSecond, shown.sample.course, shown.sample.time};
    if (shown.before && !item->shape) easing_.insert(id);
    layer_.put(std::move(item));
  }
  changed_.clear();

  const scene::Seconds length = kEasing * rate;
  std::erase_if(easing_,
                [&](scene::Id id) { return abs(time - shown_.at(id).corrected) >= length; });
  scene::Layer layer = layer_.layer();
  if (easing_.empty()) return layer;
  std::vector<scene::ItemPtr> items = *layer.items;
  for (scene::ItemPtr& item : items) {
    if (easing_.contains(item->id)) item = eased(item, time, length, on);
  }
  layer.items = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items));
  return layer;
}

}  // namespace tellurion::live
