#include "scene/edits.h"

#include <algorithm>

#include "scene/item_index.h"
#include "scene/properties.h"

namespace tellurion::scene {
namespace {

// A list in braces would copy the change.
Command only(Change change) {
  Command command;
  command.changes.push_back(std::move(change));
  return command;
}

}  // namespace

std::vector<Id> idsOf(std::span<const ItemPtr> items) {
  std::vector<Id> ids(items.size());
  std::ranges::transform(items, ids.begin(), &Item::id);
  return ids;
}

Command addItems(Id layer, std::vector<ItemPtr> items) {
  return only(AddItems{layer, std::move(items)});
}

Command removeItems(std::span<const Id> items) {
  return only(RemoveItems{{items.begin(), items.end()}});
}

Command moveItems(std::span<const Id> items, Id layer, bool toTop) {
  return only(MoveItems{layer, {items.begin(), items.end()}, {}, toTop});
}

Command editItems(const Scene& scene, std::span<const Id> items,
                  const std::function<void(Item&)>& change) {
  EditItems all;
  for (ItemPtr& item : findItems(scene, items)) {
    auto copy = std::make_shared<Item>(*item);
    change(*copy);
    copy->id = item->id;
    const PropertySet properties = differences(*item, *copy);
    if (properties != 0) all.edits.push_back({std::move(copy), properties, std::move(item)});
  }
  return only(std::move(all));
}

Command addLayer(Layer layer, Id parent, std::optional<std::size_t> index) {
  return only(AddLayer{std::move(layer), parent, index});
}

Command removeLayer(Id layer) {
  return only(RemoveLayer{layer});
}

Command moveLayer(Id layer, Id parent, std::size_t index) {
  return only(MoveLayer{layer, parent, index});
}

Command editLayer(const Scene& scene, Id layer, const std::function<void(Layer&)>& change) {
  const Layer* found = findLayer(scene, layer);
  if (!found) return only(EditLayer{{.id = layer}});  // It will be refused.
  Layer copy = *found;
  change(copy);
  copy.id = layer;
  return only(EditLayer{propertiesOf(copy), differences(*found, copy)});
}

Command addImages(const Images& images) {
  return only(AddImages{images});
}

Command addBookmark(Bookmark bookmark) {
  return only(AddBookmark{std::move(bookmark)});
}

Command removeBookmark(Id bookmark) {
  return only(RemoveBookmark{bookmark});
}

Command editSettings(const Scene& scene, const std::function<void(Settings&)>& change) {
  Settings copy = scene.settings;
  change(copy);
  return only(EditSettings{copy, differences(scene.settings, copy)});
}

Command addScene(const Scene& other) {
  Command command = addImages(other.images);
  for (const Layer& layer : other.layers) command.changes.emplace_back(AddLayer{layer});
  for (const Bookmark& bookmark : other.bookmarks)
    command.changes.emplace_back(AddBookmark{bookmark});
  return command;
}

Command joined(std::vector<Command> commands) {
  Command all;
  for (Command& command : commands) {
    if (all.author.empty()) all.author = std::move(command.author);
    std::ranges::move(command.changes, std::back_inserter(all.changes));
  }
  return all;
}

}  // namespace tellurion::scene
