// The part of laydown.h that makes items and names them.
#include <algorithm>
#include <unordered_map>

#include "base/text.h"
#include "scene/animation.h"
#include "scene/handles.h"
#include "scene/hex.h"
#include "scene/laydown.h"
#include "scene/motion.h"
#include "scene/node.h"

namespace tellurion::scene {
namespace {

// "Team 07" is "Team ", 7 and 2.
struct NumberedName {
  explicit NumberedName(std::string_view name) {
    constexpr std::size_t kMostDigits = 15;
    digits = std::min(name.size() - (name.find_last_not_of("0123456789") + 1), kMostDigits);
    stem = name.substr(0, name.size() - digits);
    number = numberIn<std::uint64_t>(name.substr(stem.size())).value_or(0);
  }
  std::string with(std::uint64_t other) const {
    return fmt::format("{}{:0{}}", stem, other, std::max<std::size_t>(digits, 1));
  }

  std::string_view stem;
  std::uint64_t number;
  std::size_t digits;
};

template <class Visit>
void forEachName(const Scene& scene, const Visit& visit) {
  for (const FlatLayer& flat : flatLayers(scene)) {
    for (const ItemPtr& item : *flat.layer->items) visit(item->name);
  }
}

using NewIds = std::unordered_map<Id, Id>;

void addNewIds(std::span<const ItemPtr> items, NewIds& ids) {
  for (const ItemPtr& item : items) ids[item->id] = newId();
}

Animation withIdsRenewed(Animation animation, const NewIds& ids) {
  for (Channel& channel : animation.channels) {
    const Field* field = findField(itemFields(), channel.property);
    if (!field || field->kind != Field::Kind::kId) continue;
    for (Keyframe& key : channel.keys) {
      const auto* text = std::get_if<std::string>(&key.value);
      const auto renewed = ids.find(text ? idIn(*text).value_or(Id()) : Id());
      if (renewed != ids.end()) key.value = idText(renewed->second);
    }
  }
  return animation;
}

std::vector<Item> copiesWith(const NewIds& ids, std::span<const ItemPtr> items) {
  std::vector<Item> copies;
  copies.reserve(items.size());
  for (const ItemPtr& item : items) {
    Item& copy = copies.emplace_back(*item);
    copy.id = ids.at(item->id);
    if (const Ring* original = item->as<Ring>(); original && ids.contains(original->follows)) {
      Ring ring = *original;
      ring.follows = ids.at(ring.follows);
      copy.shape = Shape(ring);
    }
    if (item->node && ids.contains(item->node->parent)) {
      Node node = *item->node;
      node.parent = ids.at(node.parent);
      copy.node = std::move(node);
    }
    if (item->animation) copy.animation = withIdsRenewed(*item->animation, ids);
  }
  return copies;
}

void renew(std::vector<Layer>& layers, const NewIds& ids) {
  for (Layer& layer : layers) {
    layer.id = newId();
    layer.items =
        std::make_shared<const std::vector<ItemPtr>>(shared(copiesWith(ids, *layer.items)));
    renew(layer.children, ids);
  }
}

}  // namespace

std::vector<std::string> nextNames(const Scene& scene, std::string_view name, std::size_t count) {
  std::string first(trimmed(name));
  if (NumberedName(first).digits == 0) first += first.empty() ? "1" : " 1";
  const NumberedName pattern(first);
  std::uint64_t next = pattern.number;
  forEachName(scene, [&](const std::string& used) {
    if (!used.starts_with(pattern.stem)) return;
    const NumberedName other(used);
    if (other.stem == pattern.stem && other.digits > 0) next = std::max(next, other.number + 1);
  });
  std::vector<std::string> names(count);
  for (std::string& each : names) each = pattern.with(next++);
  return names;
}

std::vector<ItemPtr> laidDown(const Scene& scene, const Item& model,
                              std::span<const LatLon> places) {
  std::vector<std::string> names = nextNames(scene, model.name, places.size());
  const LatLon origin = positionAt(scene, model, scene.settings.epoch).place;
  std::vector<Item> items(places.size(), model);
  for (std::size_t i = 0; i < items.size(); ++i) {
    items[i].id = newId();
    items[i].name = std::move(names[i]);
    Translation(origin, places[i], scene.settings.home.ellipsoid)(items[i]);
  }
  return shared(std::move(items));
}

std::vector<Item> copiesOf(std::span<const ItemPtr> items) {
  NewIds ids;
  addNewIds(items, ids);
  return copiesWith(ids, items);
}

Scene withNewIds(Scene scene) {
  NewIds ids;
  for (const FlatLayer& flat : flatLayers(scene)) addNewIds(*flat.layer->items, ids);
  renew(scene.layers, ids);
  for (Bookmark& bookmark : scene.bookmarks) bookmark.id = newId();
  return scene;
}

void numberOn(const Scene& scene, std::vector<Item>& items) {
  std::unordered_map<std::string_view, bool> inUse;
  std::map<std::string, std::uint64_t, std::less<>> highest;
  for (const Item& item : items) {
    const NumberedName name(item.name);
    if (name.digits == 0) continue;
    inUse[item.name] = false;
    std::uint64_t& most = highest[std::string(name.stem)];
    most = std::max(most, name.number);
  }
  forEachName(scene, [&](const std::string& used) {
    const NumberedName name(used);
    const auto most = highest.find(name.stem);
    if (most == highest.end()) return;
    most->second = std::max(most->second, name.number);
    if (const auto found = inUse.find(used); found != inUse.end()) found->second = true;
  });

  // `inUse` points into the old names, so they go only at the end.
  std::vector<std::pair<Item*, std::string>> renamed;
  for (Item& item : items) {
    if (const auto found = inUse.find(item.name); found == inUse.end() || !found->second) continue;
    const NumberedName name(item.name);
    renamed.emplace_back(&item, name.with(++highest.find(name.stem)->second));
  }
  for (auto& [item, name] : renamed) item->name = std::move(name);
}

std::vector<ItemPtr> shared(std::vector<Item> items) {
  std::vector<ItemPtr> pointers;
  pointers.reserve(items.size());
  for (Item& item : items) pointers.push_back(std::make_shared<const Item>(std::move(item)));
  return pointers;
}

}  // namespace tellurion::scene
