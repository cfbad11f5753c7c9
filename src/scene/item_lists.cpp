#include "scene/item_lists.h"

namespace tellurion::scene {
namespace {

constexpr std::size_t kLong = 10'000;

}  // namespace

std::vector<ItemPtr> ItemLists::copyOf(const ItemList& list) {
  if (list->size() < kLong) return *list;
  std::vector<ItemPtr> copy;
  {
    const std::lock_guard lock(spare_->mutex);
    copy.swap(spare_->items);
  }
  // With room for a few more, so that adding one moves nothing.
  if (copy.capacity() <= list->size()) copy.reserve(list->size() + kLong / 10);
  copy.resize(list->size());
  for (std::size_t i = 0; i < copy.size(); ++i) {
    if (copy[i] != (*list)[i]) copy[i] = (*list)[i];
  }
  return copy;
}

ItemList ItemLists::finished(std::vector<ItemPtr> items) {
  if (items.size() < kLong) return std::make_shared<const std::vector<ItemPtr>>(std::move(items));
  const auto retire = [weak = std::weak_ptr(spare_)](std::vector<ItemPtr>* list) {
    if (const auto spare = weak.lock()) {
      const std::lock_guard lock(spare->mutex);
      spare->items.swap(*list);
    }
    delete list;
  };
  return {new std::vector<ItemPtr>(std::move(items)), retire};
}

}  // namespace tellurion::scene
