#include "live/interest/entity_table.h"

#include <glm/geometric.hpp>

#include "geo/geodesic.h"
#include "live/interest/subscriber.h"
#include "scene/animation.h"
#include "scene/motion.h"
#include "scene/paths.h"

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;

// A late datagram about a slot's last holder must not move its next.
constexpr auto kQuarantine = 60s;
constexpr auto kResampleInterval = 100ms;
constexpr std::size_t kMaxArrivals = 64, kMaxStrays = 512;
// The index leaves room for this many look-aheads of travel, and for a report to be this far off.
constexpr double kIndexLife = 3, kIndexSlackMetres = 50;

bool needsSampling(const scene::Item& item) {
  const auto* ring = item.as<scene::Ring>();
  return item.track || item.orbit || scene::findChannel(item.animation, "position") ||
         (ring && ring->follows) || (item.motion && !item.motion->since);
}

bool looksAlike(const scene::Item& a, const scene::Item& b) {
  return a.name == b.name && a.symbol == b.symbol && a.style == b.style && a.visible == b.visible &&
         a.clamped == b.clamped && a.shownDuring == b.shownDuring && a.shape == b.shape &&
         a.node == b.node && a.animation == b.animation && feeds::isStale(a) == feeds::isStale(b);
}

Sample sampleOf(const scene::Item& item, const scene::Scene& scene, scene::Time time) {
  if (needsSampling(item)) {
    constexpr scene::Seconds kStep(0.1);
    const scene::Position here = scene::positionAt(scene, item, time);
    const Course course =
        courseBetween(here.place, scene::positionAt(scene, item, time + kStep).place,
                      scene.settings.home.ellipsoid);
    return {time, here, course.metres / kStep.count(),
            course.metres > 0 ? course.bearing : Degrees()};
  }
  if (item.shape && !item.as<scene::Ring>()) return {time, scene::positionAt(scene, item, time)};
  if (!item.motion) return {time, item.position};
  return {*item.motion->since, item.position, item.motion->metresPerSecond, item.motion->course};
}

double radiusOf(const scene::Item& item, const Ecef& centre, const Ellipsoid& on) {
  if (const auto* ring = item.as<scene::Ring>()) {
    if (ring->form == scene::Ring::Form::kDraped) return ring->outerMetres;
    return std::hypot(ring->outerMetres, ring->ceiling ? ring->ceiling->metres : ring->outerMetres);
  }
  double radius = 0;
  const auto reach = [&](const scene::Position& vertex) {
    const EllipsoidHeight height(item.clamped ? 0 : vertex.height.metres);
    radius = std::max(radius, glm::distance(on.toEcef({vertex.place, height}), centre));
  };
  if (const auto* drawing = item.as<scene::Drawing>()) {
    scene::forEachVertex(drawing->figure, reach);
    radius += drawing->widthMetres;
  } else if (const auto* image = item.as<scene::GroundImage>()) {
    for (const LatLon corner : image->corners) reach({corner});
  }
  return radius;
}

bool isMarked(const scene::Item& item) {
  const auto* drawing = item.as<scene::Drawing>();
  return !item.shape || !item.symbol.empty() ||
         (drawing &&
          (drawing->kind == scene::Drawing::Kind::kText || !drawing->figure.points.empty()));
}

Prediction pathOf(const LiveEntity& entity, scene::Time time, const Ellipsoid& on) {
  Sample drawn = entity.sample;
  if (entity.item->clamped) drawn.position.height = {0, Datum::kGround};
  return Prediction::of(drawn, time, on);
}

void notify(const LiveEntity& entity) {
  for (Interest* interest : entity.interests) interest->owner->notice(*interest);
}

}  // namespace

std::uint32_t EntityTable::freeSlot(Instant now) {
  if (!freed_.empty() && now - freed_.front().second > kQuarantine) {
    const std::uint32_t slot = freed_.front().first;
    freed_.pop_front();
    if (entities_[slot].interests.empty()) return slot;
    freed_.emplace_back(slot, now);
  }
  entities_.emplace_back();
  return static_cast<std::uint32_t>(entities_.size() - 1);
}

void EntityTable::put(const scene::ItemPtr& item, const scene::Scene& scene, const Moment& moment) {
  const auto [found, added] = slots_.try_emplace(item->id);
  if (added) found->second = freeSlot(moment.now);
  const std::uint32_t slot = found->second;
  LiveEntity& entity = entities_[slot];
  const bool alike = !added && looksAlike(*entity.item, *item);
  entity.looks += !alike;
  if (!alike || entity.item->attributes != item->attributes) {
    ++entity.details;
    entity.description.clear();
  }
  entity.item = item;
  entity.present = true;
  entity.marked = isMarked(*item);
  if (needsSampling(*item)) {
    sampled_.insert(slot);
  } else if (!sampled_.empty()) {
    sampled_.erase(slot);
  }
  move(slot, scene, moment);
}

void EntityTable::move(std::uint32_t slot, const scene::Scene& scene, const Moment& moment) {
  LiveEntity& entity = entities_[slot];
  const scene::Item& item = *entity.item;
  ellipsoid_ = scene.settings.home.ellipsoid;
  const Sample exact = sampleOf(item, scene, moment.time);
  WireWriter out;
  out.bytes.reserve(24);
  exact.write(out);
  if (out.bytes != entity.sampleBytes ||
      (exact.metresPerSecond != 0 && exact.time != entity.sample.time)) {
    entity.sampleBytes = std::move(out.bytes);
    // As clients will have it.
    WireReader in(entity.sampleBytes);
    entity.sample = Sample::read(in, exact.time);
    ++entity.moves;
  }
  entity.path = pathOf(entity, moment.time, ellipsoid_);
  entity.speed = glm::length(entity.path.velocity);
  entity.datum = item.clamped ? Datum::kGround : entity.sample.position.height.datum;
  entity.radius = radiusOf(item, entity.path.position, ellipsoid_);
  stirred_ = true;
  notify(entity);

  const Extent extent = entity.extentAt(moment.time, lookAheadOf(moment));
  const double needed = glm::distance(extent.centre, entity.indexed.centre) + extent.radius;
  if (needed <= entity.indexed.radius) return;
  // A turn or a burst of speed leaves its sphere too, but the next scan is soon enough for those.
  if (needed > 2 * entity.indexed.radius) arriving_.push_back(slot);
  if (!std::exchange(entity.stray, true)) strays_.push_back(slot);
}

void EntityTable::remove(scene::Id id, const Moment& moment) {
  const auto taken = slots_.extract(id);
  if (!taken) return;
  const std::uint32_t slot = taken.mapped();
  LiveEntity& entity = entities_[slot];
  entity = {.stray = entity.stray, .interests = std::move(entity.interests)};
  sampled_.erase(slot);
  freed_.emplace_back(slot, moment.now);
  stirred_ = true;
  notify(entity);
}

void EntityTable::advance(const scene::Scene& scene, const Moment& moment) {
  if (!sampled_.empty() && moment.now - resampled_ >= kResampleInterval) {
    resampled_ = moment.now;
    for (const std::uint32_t slot : sampled_) move(slot, scene, moment);
  }
  arrived_.swap(arriving_);
  arriving_.clear();
  // So that building takes at most a twentieth of the time.
  const auto age = moment.now - built_;
  const bool due = age >= kScanInterval || strays_.size() > kMaxStrays ||
                   abs(moment.time - builtFor_) > lookAheadOf(moment);
  if (stirred_ && due && age >= 5us * size()) rebuild(moment);
}

void EntityTable::rebuild(const Moment& moment) {
  built_ = moment.now;
  builtFor_ = moment.time;
  stirred_ = false;
  strays_.clear();
  std::vector<SphereTree::Leaf> leaves;
  leaves.reserve(size());
  for (std::uint32_t slot = 0; slot < entities_.size(); ++slot) {
    LiveEntity& entity = entities_[slot];
    entity.stray = false;
    if (!entity.present) continue;
    stirred_ = stirred_ || entity.speed > 0;
    if (entity.speed * abs(moment.time - entity.path.since).count() > 5000)
      entity.path = pathOf(entity, moment.time, ellipsoid_);
    const Extent extent = entity.extentAt(moment.time, kIndexLife * lookAheadOf(moment));
    entity.indexed = {extent.centre, static_cast<float>(extent.radius * 1.001 + kIndexSlackMetres),
                      slot};
    leaves.push_back(entity.indexed);
  }
  tree_ = SphereTree(std::move(leaves));
}

std::span<const std::uint32_t> EntityTable::candidates(const Scope& scope) {
  candidates_ = strays_;
  tree_.find(scope, candidates_);
  return candidates_;
}

std::optional<std::span<const std::uint32_t>> EntityTable::arrivals() const {
  if (arrived_.size() > kMaxArrivals) return std::nullopt;
  return arrived_;
}

}  // namespace tellurion::live
