#include "scene/apply.h"

#include <algorithm>

#include "scene/changer.h"
#include "scene/properties.h"
#include "scene/validity.h"

namespace tellurion::scene {
namespace {

constexpr const char* kNoLayer = "that layer is no longer in the scene";

// Returns its index.
template <class T>
std::size_t insertAt(std::vector<T>& list, std::optional<std::size_t> index, T value) {
  const std::size_t at = std::min(index.value_or(list.size()), list.size());
  list.insert(list.begin() + static_cast<std::ptrdiff_t>(at), std::move(value));
  return at;
}

// Returns what would put it back.
std::optional<AddLayer> takeFrom(std::vector<Layer>& siblings, Id parent, Id layer) {
  for (auto each = siblings.begin(); each != siblings.end(); ++each) {
    if (each->id == layer) {
      AddLayer taken{std::move(*each), parent, each - siblings.begin()};
      siblings.erase(each);
      return taken;
    }
    if (auto taken = takeFrom(each->children, each->id, layer)) return taken;
  }
  return std::nullopt;
}

}  // namespace

tl::unexpected<Error> Changer::refusal(std::string fault) {
  fault.front() = static_cast<char>(fault.front() - 'a' + 'A');
  return fail(ErrorKind::kInvalid, "{}.", fault);
}

Result<> Changer::checkUnlocked(const FlatLayer& flat) const {
  if (!checked_ || !flat.locked) return {};
  return refusal(mention("layer", flat.layer->name) +
                 (flat.layer->locked ? " is locked. Unlock it first"
                                     : " is in a locked group. Unlock that first"));
}

Result<Layer*> Changer::unlockedLayer(Id layer) {
  for (const FlatLayer& flat : flatLayers(scene_)) {
    if (flat.layer->id == layer)
      return checkUnlocked(flat).map([&] { return &writable(flat.layer); });
  }
  return refusal(kNoLayer);
}

Result<std::vector<Layer>*> Changer::childrenOf(Id parent) {
  if (!parent) return &scene_.layers;
  return unlockedLayer(parent).map([](Layer* layer) { return &layer->children; });
}

Result<AddLayer> Changer::takeLayer(Id layer) {
  auto taken = takeFrom(scene_.layers, {}, layer);
  if (!taken) return refusal(kNoLayer);
  return childrenOf(taken->parent).map([&](auto*) { return std::move(*taken); });
}

Result<> Changer::operator()(const AddLayer& change) {
  const auto siblings = childrenOf(change.parent);
  if (!siblings) return failure(siblings);
  const Scene added{.layers = {change.layer}};
  for (const FlatLayer& flat : flatLayers(added)) {
    if (auto valid = checkItems(*flat.layer->items); !valid) return valid;
  }
  insertAt(**siblings, change.index, change.layer);
  inverse_.emplace_back(RemoveLayer{change.layer.id});
  return {};
}

Result<> Changer::operator()(const RemoveLayer& change) {
  auto taken = takeLayer(change.layer);
  if (!taken) return failure(taken);
  const Scene removed{.layers = {taken->layer}};
  for (const FlatLayer& flat : flatLayers(removed)) {
    if (auto unlocked = checkUnlocked(flat); !unlocked) return unlocked;
  }
  inverse_.emplace_back(std::move(*taken));
  return {};
}

Result<> Changer::operator()(const MoveLayer& change) {
  auto taken = takeLayer(change.layer);
  if (!taken) return failure(taken);
  if (findLayer({.layers = {taken->layer}}, change.parent))
    return refusal("a group cannot be moved into itself");
  const auto siblings = childrenOf(change.parent);
  if (!siblings) return failure(siblings);
  const std::size_t index = insertAt(**siblings, change.index, std::move(taken->layer));
  if (taken->parent != change.parent || taken->index != index) {
    inverse_.emplace_back(MoveLayer{change.layer, taken->parent, *taken->index});
  }
  return {};
}

Result<> Changer::operator()(const EditLayer& change) {
  const Layer* layer = findLayer(scene_, change.values.id);
  if (!layer) return refusal(kNoLayer);
  const PropertySet properties = change.properties & differences(*layer, change.values);
  if (properties != 0) inverse_.emplace_back(EditLayer{propertiesOf(*layer), properties});
  copyProperties(change.values, properties, writable(layer));
  return {};
}

Result<> Changer::operator()(const AddImages& change) {
  RemoveImages inverse;
  for (const auto& image : change.images) {
    const auto [entry, added] = scene_.images.insert(image);
    if (added) inverse.keys.push_back(image.first);
    if (entry->second != image.second && *entry->second != *image.second) {
      return refusal("another image has the key " + image.first);
    }
  }
  if (!inverse.keys.empty()) inverse_.emplace_back(std::move(inverse));
  return {};
}

Result<> Changer::operator()(const RemoveImages& change) {
  AddImages inverse;
  for (const std::string& key : change.keys) inverse.images.insert(scene_.images.extract(key));
  if (!inverse.images.empty()) inverse_.emplace_back(std::move(inverse));
  return {};
}

Result<> Changer::operator()(const AddBookmark& change) {
  insertAt(scene_.bookmarks, change.index, change.bookmark);
  inverse_.emplace_back(RemoveBookmark{change.bookmark.id});
  return {};
}

Result<> Changer::operator()(const RemoveBookmark& change) {
  const auto found = std::ranges::find(scene_.bookmarks, change.bookmark, &Bookmark::id);
  if (found == scene_.bookmarks.end()) return refusal("that bookmark is no longer in the scene");
  inverse_.emplace_back(AddBookmark{*found, found - scene_.bookmarks.begin()});
  scene_.bookmarks.erase(found);
  return {};
}

Result<> Changer::operator()(const EditSettings& change) {
  const PropertySet properties = change.properties & differences(scene_.settings, change.values);
  if (properties != 0) inverse_.emplace_back(EditSettings{scene_.settings, properties});
  copyProperties(change.values, properties, scene_.settings);
  return {};
}

Result<Applied> Changer::finish(std::string author) && {
  const auto editsItems = [](const Change& change) {
    return std::holds_alternative<EditItems>(change);
  };
  if (checked_ && !std::ranges::all_of(inverse_, editsItems)) {
    if (const auto fault = faultOfStructure(scene_)) return refusal(*fault);
  }
  std::ranges::reverse(inverse_);
  return Applied{std::move(scene_), {std::move(inverse_), std::move(author)}};
}

Result<Applied> applied(Scene scene, const Command& command, Checks checks, ItemLists& lists) {
  Changer changer(std::move(scene), checks, lists);
  for (const Change& change : command.changes) {
    if (const auto made = std::visit(changer, change); !made) return failure(made);
  }
  return std::move(changer).finish(command.author);
}

}  // namespace tellurion::scene
