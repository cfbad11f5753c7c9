// Finds items by id. Any thread may call these.
#pragma once

#include <span>

#include "scene/scene.h"

namespace tellurion::scene {

// Where an item is. The order of locations is that of drawing.
struct Location {
  std::uint32_t layer = 0;  // In flatLayers.
  std::uint32_t index = 0;  // Among its items.
  auto operator<=>(const Location&) const = default;
};

// Items are mostly made in bulk, with ids that count up. So this is a sorted list of runs of ids,
// and that of a million imported rows has one entry.
class ItemIndex {
 public:
  explicit ItemIndex(std::span<const ItemPtr> items);
  explicit ItemIndex(std::span<const FlatLayer> layers);

  // A list is indexed on first use, and the index is kept while the list lives.
  static std::shared_ptr<const ItemIndex> of(const ItemList& list);
  // For a list that has the same ids in the same order as another.
  static void share(const ItemList& from, const ItemList& to);

  std::optional<Location> find(Id item) const;
  // An id that occurs twice. It names nothing if there is none.
  Id repeatedId() const;

 private:
  struct Run {
    std::uint64_t firstId;
    std::uint32_t count;
    Location first;
  };
  void sortRuns();

  std::vector<Run> runs_;
};

// For many ids, this is much quicker than findItem.
std::vector<std::optional<Location>> locateItems(std::span<const FlatLayer> layers,
                                                 std::span<const Id> items);

// Those that exist, once each, in the order of drawing.
std::vector<ItemPtr> findItems(const Scene& scene, std::span<const Id> items);

}  // namespace tellurion::scene
