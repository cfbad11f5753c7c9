#include "scene/own_undo.h"

#include <algorithm>

#include "scene/command_text.h"
#include "scene/properties.h"

namespace tellurion::scene {
namespace {

// A value that has been to a server and back is the same only as text.
bool isAlike(const ItemPtr& a, const ItemPtr& b, PropertySet property) {
  return commandText({{EditItems{{{a, property}}}}}) == commandText({{EditItems{{{b, property}}}}});
}

// The indices are those of the items, if there are any. They go if the layer is now too short.
template <class Entry, class Keep>
void keepItems(const Layer* layer, std::size_t coming, std::vector<Entry>& items,
               std::vector<std::uint32_t>& indices, const Keep& keep) {
  const std::size_t dropped = std::erase_if(items, std::not_fn(keep));
  if (!layer || dropped > 0 ||
      (!indices.empty() && indices.back() >= layer->items->size() + coming))
    indices.clear();
}

IdSet idsIn(const Layer& layer) {
  IdSet ids;
  const Scene alone{.layers = {layer}};
  for (const FlatLayer& flat : flatLayers(alone)) {
    ids.insert(flat.layer->id);
    for (const ItemPtr& item : *flat.layer->items) ids.insert(item->id);
  }
  return ids;
}

struct Narrow {
  const Scene& scene;
  const std::vector<Layer>& removed;

  bool exists(Id item) const { return findItem(scene, item) != nullptr; }

  Change operator()(AddItems change) const {
    keepItems(findLayer(scene, change.layer), change.items.size(), change.items, change.indices,
              [&](const ItemPtr& item) { return !exists(item->id); });
    return change;
  }
  Change operator()(MoveItems change) const {
    const Layer* layer = findLayer(scene, change.layer);
    const auto coming =
        std::ranges::count_if(change.items, [&](Id item) { return layerOf(scene, item) != layer; });
    keepItems(layer, coming, change.items, change.indices, [&](Id item) { return exists(item); });
    return change;
  }
  Change operator()(RemoveItems change) const {
    std::erase_if(change.items, [&](Id item) { return !exists(item); });
    return change;
  }
  Change operator()(const EditItems& change) const {
    EditItems kept;
    IdSet seen;
    for (const ItemEdit& edit : change.edits) {
      const ItemPtr current = findItem(scene, edit.values->id);
      if (!current) continue;
      PropertySet properties = edit.properties;
      // A later edit of one item has the earlier one's result for its basis.
      const bool first = seen.insert(current->id).second;
      const PropertySet differing =
          first && edit.basis ? properties & differences(*current, *edit.basis) : 0;
      forEachProperty<Item>([&](auto, PropertySet bit) {
        if ((differing & bit) != 0 && !isAlike(current, edit.basis, bit)) properties &= ~bit;
      });
      if (properties != 0) kept.edits.push_back({edit.values, properties});
    }
    return kept;
  }
  Change operator()(const RemoveLayer& change) const {
    const Layer* now = findLayer(scene, change.layer);
    const auto then = std::ranges::find(removed, change.layer, &Layer::id);
    if (!now || then == removed.end()) return change;
    const IdSet own = idsIn(*then), present = idsIn(*now);
    if (std::ranges::all_of(present, [&](Id id) { return own.contains(id); })) return change;
    RemoveItems items;
    std::ranges::copy_if(present, std::back_inserter(items.items),
                         [&](Id id) { return own.contains(id) && exists(id); });
    return items;
  }
  template <class Other>
  Change operator()(const Other& change) const {
    return change;
  }
};

}  // namespace

std::vector<Layer> layersRemovedBy(const Command& inverse, const Scene& scene) {
  std::vector<Layer> layers;
  for (const Change& change : inverse.changes) {
    const auto* removal = std::get_if<RemoveLayer>(&change);
    if (const Layer* layer = removal ? findLayer(scene, removal->layer) : nullptr)
      layers.push_back(*layer);
  }
  return layers;
}

Undone undoneAmongOthers(const Scene& scene, const Command& inverse,
                         const std::vector<Layer>& removed, ItemLists& lists) {
  Undone undone{{scene}};
  std::vector<Change>& back = undone.applied.inverse.changes;
  for (const Change& change : inverse.changes) {
    Command part{{std::visit(Narrow{undone.applied.scene, removed}, change)}};
    auto result = applied(undone.applied.scene, part, Checks::kAll, lists);
    if (!result || result->inverse.changes.empty()) continue;
    undone.applied.scene = std::move(result->scene);
    back.insert(back.begin(), result->inverse.changes.begin(), result->inverse.changes.end());
    undone.command.changes.push_back(std::move(part.changes[0]));
  }
  return undone;
}

}  // namespace tellurion::scene
