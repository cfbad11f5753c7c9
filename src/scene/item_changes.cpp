#include <algorithm>
#include <numeric>

#include "scene/changer.h"
#include "scene/edits.h"
#include "scene/properties.h"
#include "scene/validity.h"

namespace tellurion::scene {
namespace {

// The edit as it turns out on `current`.
ItemEdit resolved(const ItemEdit& edit, const ItemPtr& current) {
  if (edit.basis == current) return edit;
  Item changed = *current;
  copyProperties(*edit.values, edit.properties, changed);
  const PropertySet properties = differences(*current, changed);
  return {std::make_shared<const Item>(std::move(changed)), properties, current};
}

}  // namespace

Result<> Changer::checkItems(const std::vector<ItemPtr>& items) const {
  if (const auto fault = checked_ ? faultOfItems(items) : std::nullopt) return refusal(*fault);
  return {};
}

Result<std::vector<Location>> Changer::locateUnlocked(std::span<const FlatLayer> layers,
                                                      std::span<const Id> items) const {
  std::vector<Location> locations;
  locations.reserve(items.size());
  for (const auto& at : locateItems(layers, items)) {
    if (!at) return refusal("that item is no longer in the scene");
    if (const auto unlocked = checkUnlocked(layers[at->layer]); !unlocked) return failure(unlocked);
    locations.push_back(*at);
  }
  return locations;
}

Result<std::vector<AddItems>> Changer::takeItems(std::span<const Id> items) {
  const auto layers = flatLayers(scene_);
  const auto locations = locateUnlocked(layers, items);
  if (!locations) return failure(locations);
  std::vector<std::vector<bool>> marked(layers.size());
  for (const Location at : *locations) {
    marked[at.layer].resize(layers[at.layer].layer->items->size());
    marked[at.layer][at.index] = true;
  }

  std::vector<AddItems> taken;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (marked[i].empty()) continue;
    Layer& layer = writable(layers[i].layer);
    AddItems& gone = taken.emplace_back(AddItems{layer.id});
    std::vector<ItemPtr> list = lists_.copyOf(layer.items);
    std::size_t kept = 0;
    for (std::uint32_t index = 0; index < list.size(); ++index) {
      if (marked[i][index]) {
        gone.items.push_back(std::move(list[index]));
        gone.indices.push_back(index);
      } else {
        list[kept++].swap(list[index]);
      }
    }
    list.resize(kept);
    if (kept < list.capacity() / 2) list.shrink_to_fit();
    layer.items = lists_.finished(std::move(list));
  }
  return taken;
}

Result<> Changer::insertItems(Layer& layer, const std::vector<ItemPtr>& items,
                              const std::vector<std::uint32_t>& indices) {
  const std::size_t size = layer.items->size() + items.size();
  if (!indices.empty() &&
      (indices.size() != items.size() || indices.back() >= size ||
       std::ranges::adjacent_find(indices, std::greater_equal()) != indices.end())) {
    return refusal(mention("layer", layer.name) + " has no such places for items");
  }
  std::vector<ItemPtr> list = lists_.copyOf(layer.items);
  list.resize(size);
  // From the top down, each old item moves up by the number of new ones that go below it.
  for (std::size_t below = items.size(), index = size - 1; below > 0; --index) {
    if (indices.empty() || indices[below - 1] == index) {
      list[index] = items[--below];
    } else {
      list[index] = std::move(list[index - below]);
    }
  }
  layer.items = lists_.finished(std::move(list));
  return {};
}

Result<> Changer::operator()(const AddItems& change) {
  const auto layer = unlockedLayer(change.layer);
  if (!layer) return failure(layer);
  if (change.items.empty()) return {};
  inverse_.emplace_back(RemoveItems{idsOf(change.items)});
  return checkItems(change.items).and_then([&] {
    return insertItems(**layer, change.items, change.indices);
  });
}

Result<> Changer::operator()(const RemoveItems& change) {
  auto taken = takeItems(change.items);
  if (!taken) return failure(taken);
  std::ranges::move(*taken, std::back_inserter(inverse_));
  return {};
}

Result<> Changer::operator()(const MoveItems& change) {
  const auto layer = unlockedLayer(change.layer);
  if (!layer) return failure(layer);
  const ItemList before = (*layer)->items;
  std::vector<ItemPtr> items;
  if (change.indices.empty()) {
    items = findItems(scene_, change.items);
  } else {
    const auto layers = flatLayers(scene_);
    for (const auto& at : locateItems(layers, change.items)) {
      if (at) items.push_back((*layers[at->layer].layer->items)[at->index]);
    }
  }
  auto taken = takeItems(change.items);
  if (!taken) return failure(taken);

  std::vector<std::uint32_t> indices = change.indices;
  if (indices.empty() && !change.toTop) {
    indices.resize(items.size());
    std::iota(indices.begin(), indices.end(), 0);
  }
  if (auto inserted = insertItems(**layer, items, indices); !inserted) return inserted;
  if (*(*layer)->items == *before) {
    (*layer)->items = before;
    return {};
  }
  // The layer's own items can return to their indices only once the others have left it.
  std::partition(taken->begin(), taken->end(),
                 [&](const AddItems& from) { return from.layer == change.layer; });
  for (AddItems& from : *taken) {
    inverse_.emplace_back(MoveItems{from.layer, idsOf(from.items), std::move(from.indices)});
  }
  return {};
}

Result<> Changer::operator()(const EditItems& change) {
  const auto layers = flatLayers(scene_);
  std::vector<Id> ids(change.edits.size());
  std::ranges::transform(change.edits, ids.begin(),
                         [](const ItemEdit& edit) { return edit.values->id; });
  const auto locations = locateUnlocked(layers, ids);
  if (!locations) return failure(locations);

  std::vector<std::vector<ItemPtr>> lists(layers.size());
  EditItems inverse;
  inverse.edits.reserve(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Location at = (*locations)[i];
    std::vector<ItemPtr>& list = lists[at.layer];
    if (list.empty()) list = lists_.copyOf(layers[at.layer].layer->items);
    ItemEdit edit = resolved(change.edits[i], list[at.index]);
    if (edit.properties == 0) continue;
    if (checked_ && faultOf(*edit.values)) return checkItems({edit.values});
    list[at.index] = edit.values;
    inverse.edits.push_back({std::move(edit.basis), edit.properties, std::move(edit.values)});
  }
  if (inverse.edits.empty()) return {};

  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (lists[i].empty()) continue;
    const ItemList list = lists_.finished(std::move(lists[i]));
    ItemIndex::share(layers[i].layer->items, list);
    writable(layers[i].layer).items = list;
  }
  // An item may have been edited twice.
  std::ranges::reverse(inverse.edits);
  inverse_.emplace_back(std::move(inverse));
  return {};
}

}  // namespace tellurion::scene
