#include "scene/differences.h"

#include <algorithm>
#include <unordered_map>

#include "scene/properties.h"

namespace tellurion::scene {
namespace {

using Changes = std::vector<Change>;

bool haveSameTree(const Layer& a, const Layer& b) {
  return a.id == b.id && std::ranges::equal(a.children, b.children, haveSameTree);
}

// An item that changes its layer or its place in the order is removed, and added again.
void compareItems(const Layer& before, const Layer& after, RemoveItems& removed, Changes& changes) {
  if (before.items == after.items) return;
  const std::vector<ItemPtr>& old = *before.items;
  std::unordered_map<Id, std::size_t> places;
  for (const ItemPtr& item : old) places.emplace(item->id, places.size());
  AddItems added{after.id};
  EditItems edited;
  std::size_t next = 0;
  for (std::uint32_t index = 0; index < after.items->size(); ++index) {
    const ItemPtr& item = (*after.items)[index];
    const auto place = places.find(item->id);
    if (place == places.end() || place->second < next) {
      added.items.push_back(item);
      added.indices.push_back(index);
      continue;
    }
    while (next < place->second) removed.items.push_back(old[next++]->id);
    const ItemPtr& was = old[next++];
    if (const PropertySet changed = was == item ? 0 : differences(*was, *item); changed != 0)
      edited.edits.push_back({item, changed});
  }
  while (next < old.size()) removed.items.push_back(old[next++]->id);
  if (!added.items.empty()) changes.emplace_back(std::move(added));
  if (!edited.edits.empty()) changes.emplace_back(std::move(edited));
}

void compareLayers(const Scene& before, const Scene& after, Changes& changes) {
  const std::vector<FlatLayer> old = flatLayers(before), now = flatLayers(after);
  const bool sameTree = std::ranges::equal(before.layers, after.layers, haveSameTree);
  Changes within;
  if (sameTree) {
    RemoveItems removed;
    for (std::size_t i = 0; i < old.size(); ++i)
      compareItems(*old[i].layer, *now[i].layer, removed, within);
    if (!removed.items.empty()) within.insert(within.begin(), std::move(removed));
  } else {
    for (const Layer& layer : before.layers) within.emplace_back(RemoveLayer{layer.id});
    for (const Layer& layer : after.layers) within.emplace_back(AddLayer{layer});
  }
  const bool unlocks = !within.empty();
  Changes last;
  for (std::size_t i = 0; i < old.size(); ++i) {
    Layer open = propertiesOf(*old[i].layer);
    if (unlocks && std::exchange(open.locked, false))
      changes.emplace_back(EditLayer{open, differences(open, *old[i].layer)});
    if (const PropertySet changed = sameTree ? differences(open, *now[i].layer) : 0; changed != 0)
      last.emplace_back(EditLayer{propertiesOf(*now[i].layer), changed});
  }
  std::ranges::move(within, std::back_inserter(changes));
  std::ranges::move(last, std::back_inserter(changes));
}

struct Wording {
  const Scene& before;

  static std::string itemsText(std::size_t count, const ItemPtr& first) {
    if (count != 1) return fmt::format("{} items", count);
    return first && !first->name.empty() ? first->name : "an item";
  }
  std::string itemsText(const std::vector<Id>& ids) const {
    return itemsText(ids.size(), ids.size() == 1 ? findItem(before, ids[0]) : nullptr);
  }
  std::string layerText(Id id) const {
    const Layer* layer = findLayer(before, id);
    return layer ? "the layer " + layer->name : "a layer";
  }

  std::string operator()(const AddItems& change) const {
    return "added " +
           itemsText(change.items.size(), change.items.empty() ? nullptr : change.items[0]);
  }
  std::string operator()(const RemoveItems& change) const {
    return "removed " + itemsText(change.items);
  }
  std::string operator()(const MoveItems& change) const {
    return "rearranged " + itemsText(change.items);
  }
  std::string operator()(const EditItems& change) const {
    static const PropertySet kPosition = differences(Item(), Item{.position = {latLon(1, 1)}});
    static const PropertySet kName = differences(Item(), Item{.name = "-"});
    std::vector<Id> ids;
    PropertySet all = 0;
    for (const ItemEdit& edit : change.edits) {
      ids.push_back(edit.values->id);
      all |= edit.properties;
    }
    if (all == kName && ids.size() == 1)
      return "renamed " + itemsText(ids) + " to " + change.edits[0].values->name;
    return (all == kPosition ? "moved " : "changed ") + itemsText(ids);
  }
  std::string operator()(const AddLayer& change) const {
    return "added the layer " + change.layer.name;
  }
  std::string operator()(const RemoveLayer& change) const {
    return "removed " + layerText(change.layer);
  }
  std::string operator()(const MoveLayer& change) const {
    return "moved " + layerText(change.layer);
  }
  std::string operator()(const EditLayer& change) const {
    return "changed " + layerText(change.values.id);
  }
  std::string operator()(const AddImages& /*change*/) const { return "added a picture"; }
  std::string operator()(const RemoveImages& /*change*/) const { return "removed a picture"; }
  std::string operator()(const AddBookmark& change) const {
    return "added the bookmark " + change.bookmark.name;
  }
  std::string operator()(const RemoveBookmark& /*change*/) const { return "removed a bookmark"; }
  std::string operator()(const EditSettings& /*change*/) const { return "changed the settings"; }
};

}  // namespace

Command changesBetween(const Scene& before, const Scene& after) {
  Changes changes;
  AddImages added;
  RemoveImages removed;
  for (const auto& image : after.images) {
    if (!before.images.contains(image.first)) added.images.insert(image);
  }
  for (const auto& image : before.images) {
    if (!after.images.contains(image.first)) removed.keys.push_back(image.first);
  }
  if (!added.images.empty()) changes.emplace_back(std::move(added));
  compareLayers(before, after, changes);
  if (!removed.keys.empty()) changes.emplace_back(std::move(removed));

  auto [old, now] = std::ranges::mismatch(before.bookmarks, after.bookmarks);
  for (; old != before.bookmarks.end(); ++old) changes.emplace_back(RemoveBookmark{old->id});
  for (; now != after.bookmarks.end(); ++now) changes.emplace_back(AddBookmark{*now});
  if (const PropertySet changed = differences(before.settings, after.settings); changed != 0)
    changes.emplace_back(EditSettings{after.settings, changed});
  return {std::move(changes)};
}

std::string descriptionOf(const Command& command, const Scene& before) {
  const auto& changes = command.changes;
  if (changes.empty()) return "changed nothing";
  // A new layer or picture mostly comes for the sake of some items.
  const auto ofItems = std::ranges::find_if(changes, [](const Change& change) {
    return std::holds_alternative<AddItems>(change) || std::holds_alternative<EditItems>(change) ||
           std::holds_alternative<RemoveItems>(change);
  });
  if (ofItems != changes.end()) return std::visit(Wording{before}, *ofItems);
  return changes.size() > 1 && std::holds_alternative<AddLayer>(changes.back())
             ? "changed the layers"
             : std::visit(Wording{before}, changes.front());
}

}  // namespace tellurion::scene
