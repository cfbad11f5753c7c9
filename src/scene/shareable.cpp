#include "scene/shareable.h"

#include <unordered_map>

#include "base/wire.h"
#include "scene/animation.h"
#include "scene/environment_properties.h"
#include "scene/node_properties.h"

namespace tellurion::scene {
namespace {

template <class Owner>
PropertySet named(std::initializer_list<std::string_view> names) {
  PropertySet set = 0;
  forEachProperty<Owner>([&](auto property, PropertySet bit) {
    if (std::ranges::find(names, property.name) != names.end()) set |= bit;
  });
  return set;
}

struct Allowed {
  PropertySet item = named<Item>(
      {"name",  "symbol",   "position",     "stroke",  "fill",    "width",      "symbol_scale",
       "dash",  "labelled", "priority",     "visible", "clamped", "attributes", "motion",
       "track", "orbit",    "shown_during", "shape",   "node",    "animation"});
  PropertySet node = named<Node>({"parent", "socket", "offset_m", "heading_deg", "pitch_deg",
                                  "roll_deg", "scale", "hangs", "floats", "lamp", "emitter"});
  PropertySet layer = named<Layer>({"name", "visible", "locked", "opacity"});
  PropertySet settings = named<Settings>(
      {"light", "environment", "animation", "camera", "time", "epoch", "film", "home"});
  PropertySet environment =
      named<Environment>({"sky_shift_s", "haze", "wind", "clouds", "sea", "fog", "rain", "snow",
                          "lightning_per_min", "thunder_gain", "city_lights", "exposure_stops",
                          "bloom", "buildings", "shadows", "shadow_extrusion", "occlusion"});
};

const Allowed& allowed() {
  static const Allowed kAllowed;
  return kAllowed;
}

template <class Owner>
Owner only(const Owner& from, PropertySet properties) {
  Owner kept;
  copyProperties(from, properties, kept);
  return kept;
}

// Text could be a file's name. Numbers, switches, colours and positions cannot.
bool isShared(const Channel& channel) {
  return channel.property == "name" || channel.property == "symbol" ||
         std::ranges::none_of(channel.keys, [](const Keyframe& key) {
           return std::holds_alternative<std::string>(key.value);
         });
}

// The shared channels of the one, and the others of the other.
Shared<Animation> mixed(const Shared<Animation>& shared, const Shared<Animation>& own = {}) {
  Animation mix;
  if (shared) std::ranges::copy_if(shared->channels, std::back_inserter(mix.channels), isShared);
  const bool whole = !shared || mix.channels.size() == shared->channels.size();
  if (own) std::ranges::remove_copy_if(own->channels, std::back_inserter(mix.channels), isShared);
  if (whole && mix.channels.size() == (shared ? shared->channels.size() : 0)) return shared;
  return mix.channels.empty() ? Shared<Animation>() : std::move(mix);
}

Settings shareable(const Settings& settings) {
  Settings kept = only(settings, allowed().settings);
  if (kept.environment) kept.environment = only(*kept.environment, allowed().environment);
  kept.animation = mixed(kept.animation);
  return kept;
}

// An export names a file after an image's key. Only decoders that follow no links read these kinds.
bool isShared(const Images::value_type& image) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  const std::string_view start = textIn(*image.second).substr(0, 1024);
  return !image.first.empty() && image.first.find_first_not_of(kPlain) == std::string::npos &&
         (start.starts_with("\x89PNG") || start.starts_with("\xFF\xD8") ||
          start.starts_with("RIFF") || start.find("<svg") != std::string_view::npos);
}

void keepShared(Images& images) {
  std::erase_if(images, [](const auto& image) { return !isShared(image); });
}

bool hasOwnParts(const ItemPtr& item) {
  static const bool kAllListed = [] {
    PropertySet all = 0;
    forEachProperty<Item>([&](auto, PropertySet bit) { all |= bit; });
    return all == allowed().item;
  }();
  return (!kAllListed || item->node || item->animation) && scene::shareable(*item) != *item;
}

void keepShared(ItemPtr& item) {
  if (hasOwnParts(item)) item = std::make_shared<const Item>(scene::shareable(*item));
}

bool isMap(const Layer& layer) {
  return !layer.map.empty();
}

Layer shareable(const Layer& layer) {
  Layer kept = only(layer, allowed().layer);
  kept.id = layer.id;
  kept.items = layer.items;
  if (std::ranges::any_of(*layer.items, hasOwnParts)) {
    std::vector<ItemPtr> items = *layer.items;
    for (ItemPtr& item : items) keepShared(item);
    kept.items = std::make_shared<const std::vector<ItemPtr>>(std::move(items));
  }
  for (const Layer& child : layer.children) {
    if (!isMap(child)) kept.children.push_back(shareable(child));
  }
  return kept;
}

// Each returns whether anything is left of the change. One of a new kind does not compile until it
// is given a rule here.
struct KeepShared {
  bool operator()(AddItems& change) const {
    for (ItemPtr& item : change.items) keepShared(item);
    return true;
  }
  bool operator()(EditItems& change) const {
    for (ItemEdit& edit : change.edits) {
      edit.properties &= allowed().item;
      edit.basis = nullptr;
      keepShared(edit.values);
    }
    return true;
  }
  bool operator()(AddLayer& change) const {
    if (isMap(change.layer)) return false;
    change.layer = shareable(change.layer);
    return true;
  }
  bool operator()(EditLayer& change) const {
    change.values = shareable(change.values);
    return (change.properties &= allowed().layer) != 0;
  }
  bool operator()(AddImages& change) const {
    keepShared(change.images);
    return !change.images.empty();
  }
  bool operator()(EditSettings& change) const {
    change.values = shareable(change.values);
    return (change.properties &= allowed().settings) != 0;
  }
  bool operator()(const RemoveItems& /*change*/) const { return true; }
  bool operator()(const MoveItems& /*change*/) const { return true; }
  bool operator()(const RemoveLayer& /*change*/) const { return true; }
  bool operator()(const MoveLayer& /*change*/) const { return true; }
  bool operator()(const RemoveImages& /*change*/) const { return true; }
  bool operator()(const AddBookmark& /*change*/) const { return true; }
  bool operator()(const RemoveBookmark& /*change*/) const { return true; }
};

// Null if the group is gone.
const std::vector<Layer>* childrenIn(const Scene& scene, Id parent) {
  if (!parent) return &scene.layers;
  const Layer* group = findLayer(scene, parent);
  return group ? &group->children : nullptr;
}

std::size_t indexWithoutMaps(const Scene& scene, Id parent, std::size_t index) {
  const std::vector<Layer>* siblings = childrenIn(scene, parent);
  if (!siblings) return index;
  return index - std::ranges::count_if(
                     std::span(*siblings).first(std::min(index, siblings->size())), isMap);
}

void insertMaps(Scene& into, const std::vector<Layer>& siblings, Id parent) {
  for (std::size_t index = 0; index < siblings.size(); ++index) {
    const Layer& layer = siblings[index];
    insertMaps(into, layer.children, layer.id);
    if (!isMap(layer) || findLayer(into, layer.id)) continue;
    const std::vector<Layer>* group = childrenIn(into, parent);
    auto& list = group ? const_cast<std::vector<Layer>&>(*group) : into.layers;
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(std::min(index, list.size())), layer);
  }
}

ItemPtr withOwnParts(const Item& shared, const ItemPtr& own) {
  Item item = shared;
  copyProperties(*own, ~allowed().item, item);
  if (shared.node && own->node) {
    Node node = *shared.node;
    copyProperties(*own->node, ~allowed().node, node);
    item.node = std::move(node);
  }
  item.animation = mixed(shared.animation, own->animation);
  return item == *own ? own : std::make_shared<const Item>(std::move(item));
}

}  // namespace

Item shareable(const Item& item) {
  Item kept = only(item, allowed().item);
  kept.id = item.id;
  if (kept.node) kept.node = only(*kept.node, allowed().node);
  kept.animation = mixed(kept.animation);
  return kept;
}

Scene shareable(const Scene& scene) {
  Scene kept{shareable(Layer{.children = scene.layers}).children, scene.bookmarks, scene.images,
             shareable(scene.settings)};
  keepShared(kept.images);
  return kept;
}

Command shareable(const Command& command) {
  Command kept{{}, command.author};
  for (Change change : command.changes) {
    if (std::visit(KeepShared(), change)) kept.changes.push_back(std::move(change));
  }
  return kept;
}

Command sharedPartOf(const Command& command, const Scene& before, const Scene& after) {
  const auto isOwn = [&](Id id) {
    const Layer* layer = findLayer(before, id);
    if (!layer) layer = findLayer(after, id);
    return layer && isMap(*layer);
  };
  Command part;
  for (Change change : command.changes) {
    if (auto* added = std::get_if<AddLayer>(&change)) {
      if (added->index) added->index = indexWithoutMaps(after, added->parent, *added->index);
    } else if (auto* moved = std::get_if<MoveLayer>(&change)) {
      if (isOwn(moved->layer)) continue;
      moved->index = indexWithoutMaps(after, moved->parent, moved->index);
    } else if (const auto* removed = std::get_if<RemoveLayer>(&change)) {
      if (isOwn(removed->layer)) continue;
    } else if (const auto* edited = std::get_if<EditLayer>(&change)) {
      if (isOwn(edited->values.id)) continue;
    }
    part.changes.push_back(std::move(change));
  }
  return shareable(part);
}

Scene withOwnParts(Scene shared, const Scene& own) {
  std::unordered_map<Id, ItemPtr> dressed;
  for (const FlatLayer& flat : flatLayers(own)) {
    for (const ItemPtr& item : *flat.layer->items) {
      if (hasOwnParts(item)) dressed[item->id] = item;
    }
  }
  const auto isDressed = [&](const ItemPtr& item) { return dressed.contains(item->id); };
  for (const FlatLayer& flat : flatLayers(shared)) {
    if (dressed.empty() || std::ranges::none_of(*flat.layer->items, isDressed)) continue;
    std::vector<ItemPtr> items = *flat.layer->items;
    for (ItemPtr& item : items) {
      if (isDressed(item)) item = withOwnParts(*item, dressed[item->id]);
    }
    const_cast<Layer*>(flat.layer)->items =
        std::make_shared<const std::vector<ItemPtr>>(std::move(items));
  }
  insertMaps(shared, own.layers, {});
  std::ranges::remove_copy_if(own.images, std::inserter(shared.images, shared.images.end()),
                              [](const auto& image) { return isShared(image); });

  Settings& settings = shared.settings;
  copyProperties(own.settings, ~allowed().settings, settings);
  settings.animation = mixed(settings.animation, own.settings.animation);
  if (settings.environment && own.settings.environment) {
    Environment environment = *settings.environment;
    copyProperties(*own.settings.environment, ~allowed().environment, environment);
    settings.environment = std::move(environment);
  }
  return shared;
}

}  // namespace tellurion::scene
