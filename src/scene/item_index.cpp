#include "scene/item_index.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>

namespace tellurion::scene {
namespace {

class IndexCache {
 public:
  std::shared_ptr<const ItemIndex> find(const ItemList& list) {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(list.get());
    // An expired entry is that of an earlier list at the same address.
    return found == entries_.end() || found->second.list.expired() ? nullptr : found->second.index;
  }

  void insert(const ItemList& list, std::shared_ptr<const ItemIndex> index) {
    const std::lock_guard lock(mutex_);
    if (entries_.size() >= sweepAt_) {
      std::erase_if(entries_, [](const auto& entry) { return entry.second.list.expired(); });
      sweepAt_ = 2 * entries_.size() + 2;
    }
    entries_[list.get()] = {list, std::move(index)};
  }

 private:
  struct Entry {
    ItemList::weak_type list;
    std::shared_ptr<const ItemIndex> index;
  };
  std::mutex mutex_;
  std::unordered_map<const void*, Entry> entries_;
  std::size_t sweepAt_ = 0;
};

IndexCache& cache() {
  static IndexCache instance;
  return instance;
}

}  // namespace

ItemIndex::ItemIndex(std::span<const ItemPtr> items) {
  for (std::uint32_t index = 0; index < items.size(); ++index) {
    const std::uint64_t id = items[index]->id.value;
    if (!runs_.empty() && id > runs_.back().firstId &&
        id - runs_.back().firstId == runs_.back().count) {
      ++runs_.back().count;
    } else {
      runs_.push_back({id, 1, {0, index}});
    }
  }
  sortRuns();
}

ItemIndex::ItemIndex(std::span<const FlatLayer> layers) {
  for (std::uint32_t layer = 0; layer < layers.size(); ++layer) {
    const auto index = of(layers[layer].layer->items);
    for (const Run& run : index->runs_)
      runs_.push_back({run.firstId, run.count, {layer, run.first.index}});
  }
  sortRuns();
}

void ItemIndex::sortRuns() {
  if (!std::ranges::is_sorted(runs_, {}, &Run::firstId))
    std::ranges::sort(runs_, {}, &Run::firstId);
}

std::shared_ptr<const ItemIndex> ItemIndex::of(const ItemList& list) {
  auto index = cache().find(list);
  if (!index) {
    index = std::make_shared<const ItemIndex>(*list);
    cache().insert(list, index);
  }
  return index;
}

void ItemIndex::share(const ItemList& from, const ItemList& to) {
  if (auto index = cache().find(from)) cache().insert(to, std::move(index));
}

std::optional<Location> ItemIndex::find(Id item) const {
  const auto after = std::ranges::upper_bound(runs_, item.value, {}, &Run::firstId);
  if (after == runs_.begin()) return std::nullopt;
  const Run& run = *std::prev(after);
  const std::uint64_t offset = item.value - run.firstId;
  if (offset >= run.count) return std::nullopt;
  return Location{run.first.layer, run.first.index + static_cast<std::uint32_t>(offset)};
}

Id ItemIndex::repeatedId() const {
  const auto overlap = std::ranges::adjacent_find(
      runs_, [](const Run& a, const Run& b) { return b.firstId - a.firstId < a.count; });
  return overlap == runs_.end() ? Id() : Id{std::next(overlap)->firstId};
}

std::vector<std::optional<Location>> locateItems(std::span<const FlatLayer> layers,
                                                 std::span<const Id> items) {
  std::vector<std::optional<Location>> found(items.size());
  constexpr std::size_t kWorthOneIndex = 64;
  if (items.size() >= kWorthOneIndex) {
    const ItemIndex index(layers);
    std::ranges::transform(items, found.begin(), [&](Id item) { return index.find(item); });
    return found;
  }
  for (std::uint32_t layer = 0; layer < layers.size(); ++layer) {
    if (layers[layer].layer->items->empty()) continue;
    const auto index = ItemIndex::of(layers[layer].layer->items);
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (const auto at = index->find(items[i])) found[i] = Location{layer, at->index};
    }
  }
  return found;
}

std::vector<ItemPtr> findItems(const Scene& scene, std::span<const Id> items) {
  const auto layers = flatLayers(scene);
  // Marking is quicker than sorting.
  std::vector<std::vector<bool>> wanted(layers.size());
  for (const auto& at : locateItems(layers, items)) {
    if (!at) continue;
    if (wanted[at->layer].size() <= at->index) wanted[at->layer].resize(at->index + 1);
    wanted[at->layer][at->index] = true;
  }
  std::vector<ItemPtr> found;
  found.reserve(items.size());
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    for (std::size_t index = 0; index < wanted[layer].size(); ++index) {
      if (wanted[layer][index]) found.push_back((*layers[layer].layer->items)[index]);
    }
  }
  return found;
}

}  // namespace tellurion::scene
