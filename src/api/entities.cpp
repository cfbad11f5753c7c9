#include <bit>

#include "api/bridge.h"
#include "api/entity_set.h"
#include "scene/validity.h"

namespace tellurion::impl {
namespace {

void place(scene::Item& item, const api::Position& position) {
  item.position = in(position);
  item.clamped = item.position.height == scene::Position().height;
}

void check(const scene::Item& item, api::EntityId id) {
  if (const auto fault = scene::faultOf(item)) misuse("Entity {} will not do: {}.", id, *fault);
}

// It keeps its new id unless it replaces another.
std::shared_ptr<scene::Item> itemOf(const api::Entity& entity) {
  auto item = std::make_shared<scene::Item>(
      scene::Item{.id = scene::newId(), .name = entity.name, .symbol = entity.symbol});
  place(*item, entity.position);
  item->style.stroke = std::bit_cast<Rgba>(entity.colour);
  if (entity.speed != 0)
    item->motion = scene::Motion{entity.speed, Degrees(entity.course), entity.since};
  check(*item, entity.id);
  return item;
}

}  // namespace

scene::Layer EntitySet::layer() {
  const std::lock_guard lock(mutex);
  if (!published) published = std::make_shared<const std::vector<scene::ItemPtr>>(items);
  return {.id = layerId, .name = "Entities", .items = published};
}

std::optional<api::EntityId> EntitySet::entityOf(scene::Id item) {
  const std::lock_guard lock(mutex);
  const auto found = std::ranges::find(items, item, &scene::Item::id);
  return found == items.end() ? std::nullopt : std::optional(ids[found - items.begin()]);
}

}  // namespace tellurion::impl

namespace tellurion::api {

Entities::Entities() : state_(std::make_shared<impl::EntitySet>()) {}

void Entities::set(std::span<const Entity> entities) {
  // The items are made before the lock is taken, and those that they replace are freed after.
  std::vector<std::shared_ptr<scene::Item>> made(entities.size());
  std::ranges::transform(entities, made.begin(), impl::itemOf);
  std::vector<scene::ItemPtr> replaced;
  impl::EntitySet& all = *state_;
  const std::lock_guard lock(all.mutex);
  if (all.items.size() + entities.size() > scene::kMaxItems) {
    const std::size_t added = std::ranges::count_if(
        entities, [&](const Entity& entity) { return !all.indices.contains(entity.id); });
    if (all.items.size() + added > scene::kMaxItems)
      impl::misuse("That would pass the limit of 2 million entities. Remove some first.");
  }
  for (std::size_t i = 0; i < entities.size(); ++i) {
    const auto [index, isNew] = all.indices.try_emplace(entities[i].id, all.items.size());
    if (isNew) {
      all.ids.push_back(entities[i].id);
      all.items.push_back(std::move(made[i]));
    } else {
      made[i]->id = all.items[index->second]->id;
      replaced.push_back(std::exchange(all.items[index->second], std::move(made[i])));
    }
  }
  all.published = nullptr;
}

void Entities::move(std::span<const EntityId> ids, std::span<const Position> positions) {
  if (ids.size() != positions.size()) {
    impl::misuse("There are {} positions for {} entities. Give one for each.", positions.size(),
                 ids.size());
  }
  std::vector<std::pair<std::size_t, scene::ItemPtr>> moved;
  moved.reserve(ids.size());
  impl::EntitySet& all = *state_;
  const std::lock_guard lock(all.mutex);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const auto index = all.indices.find(ids[i]);
    if (index == all.indices.end())
      impl::misuse("There is no entity {}. Add it with set() first.", ids[i]);
    auto item = std::make_shared<scene::Item>(*all.items[index->second]);
    impl::place(*item, positions[i]);
    item->motion = {};
    impl::check(*item, ids[i]);
    moved.emplace_back(index->second, std::move(item));
  }
  for (auto& [index, item] : moved) all.items[index].swap(item);
  all.published = nullptr;
}

void Entities::remove(std::span<const EntityId> ids) {
  impl::EntitySet& all = *state_;
  const std::lock_guard lock(all.mutex);
  for (const EntityId id : ids) {
    const auto gone = all.indices.extract(id);
    if (!gone) continue;
    if (const std::size_t index = gone.mapped(); index + 1 < all.items.size()) {
      all.items[index] = std::move(all.items.back());
      all.ids[index] = all.ids.back();
      all.indices[all.ids[index]] = index;
    }
    all.items.pop_back();
    all.ids.pop_back();
    all.published = nullptr;
  }
}

void Entities::clear() {
  const std::lock_guard lock(state_->mutex);
  state_->items.clear();
  state_->ids.clear();
  state_->indices.clear();
  state_->published = nullptr;
}

std::size_t Entities::size() const {
  const std::lock_guard lock(state_->mutex);
  return state_->items.size();
}

}  // namespace tellurion::api
