#include "script/confinement.h"

#include <algorithm>

#include "scene/animation.h"
#include "scene/environment.h"
#include "scene/properties.h"
#include "script/interpreter.h"

namespace tellurion::script {
namespace {

using namespace scene;
using scene::Layer;

constexpr std::ptrdiff_t kMostGrowth = 32 << 20;

// Both lists name what is harmless, so that a new property is out of reach until it is added.
constexpr auto kHarmlessText = std::to_array<std::string_view>(
    {"name", "symbol", "node.socket", "node.model.clip", "shape.ground_image.image"});
constexpr auto kHarmlessSettings = std::to_array<std::string_view>(
    {"contours", "contour_m", "slope", "grid", "labels", "place_names", "cluster", "light",
     "exaggeration", "environment", "space", "animation", "camera", "time", "epoch", "film"});

// Those that name something outside the scene: a file, or a material.
std::vector<std::string> outwardAmong(std::span<const Field> fields) {
  std::vector<std::string> paths;
  for (const Field& field : fields) {
    if (field.kind == Field::Kind::kText && std::ranges::count(kHarmlessText, field.path) == 0)
      paths.push_back(field.path);
  }
  return paths;
}

// Replaces each such name, in keyframes too, by what `change(path, name)` gives.
template <class Owner, class Change>
void changeOutwardNames(Owner& owner, Shared<Animation>& keyed, const Change& change) {
  static const std::vector<std::string> kPaths =
      outwardAmong(std::same_as<Owner, Item> ? itemFields() : environmentFields());
  const auto changed = [&](const std::string& path, FieldValue& value) {
    auto* name = std::get_if<std::string>(&value);
    if (!name || name->empty()) return false;
    const std::string before = std::exchange(*name, change(path, *name));
    return before != *name;
  };
  for (const std::string& path : kPaths) {
    auto value = getField(owner, path).value_or(std::nullopt);
    if (value && changed(path, *value)) overwriteField(owner, path, *value);
    if (!findChannel(keyed, path)) continue;
    Animation animation = *keyed;
    for (Channel& channel : animation.channels) {
      if (channel.property != path) continue;
      for (Keyframe& key : channel.keys) changed(path, key.value);
    }
    keyed = std::move(animation);
  }
}

template <class Change>
void changeOutwardNames(Settings& settings, const Change& change) {
  Environment environment = settings.environment ? *settings.environment : Environment();
  changeOutwardNames(environment, settings.animation, change);
  if (settings.environment) settings.environment = std::move(environment);
}

bool holdsMap(const Layer& layer) {
  return !layer.map.empty() || std::ranges::any_of(layer.children, holdsMap);
}

}  // namespace

void Confinement::requireTrust(std::string_view what) const {
  if (trusted_) return;
  throw ScriptFault("A scene's script cannot {} unless you trust it (--trust).", what);
}

std::string Confinement::admitted(const std::string& field, const std::string& value) {
  const bool isFile = !field.ends_with("material");
  if (trusted_) {
    if (!isFile || value.starts_with('/')) return value;
    return std::filesystem::absolute(folder_ / value).lexically_normal();
  }
  if (!known_) {
    known_.emplace();
    const auto note = [&](const std::string& path, const std::string& name) {
      return *(*known_)[path].insert(name).first;
    };
    for (const FlatLayer& flat : flatLayers(*scene_)) {
      for (const ItemPtr& item : *flat.layer->items) {
        if (!item->node && !item->animation) continue;
        Item copy = *item;
        changeOutwardNames(copy, copy.animation, note);
      }
    }
    Settings settings = scene_->settings;
    changeOutwardNames(settings, note);
  }
  const std::set<std::string>& names = (*known_)[field];
  if (names.contains(value)) return value;
  for (const std::string& name : names) {
    if (isFile && name.ends_with("/" + value)) return name;
  }
  requireTrust(fmt::format("set {} to \"{:.200}\", which the scene does not use,", field, value));
  return {};
}

void Confinement::admit(Item& item) {
  changeOutwardNames(item, item.animation, std::bind_front(&Confinement::admitted, this));
}

void Confinement::admit(const Layer& layer) const {
  if (holdsMap(layer)) requireTrust("add or change a map");
}

void Confinement::admit(Settings& settings, PropertySet properties) {
  changeOutwardNames(settings, std::bind_front(&Confinement::admitted, this));
  forEachProperty<Settings>([&](auto property, PropertySet bit) {
    if ((properties & bit) != 0 && std::ranges::count(kHarmlessSettings, property.name) == 0)
      requireTrust(fmt::format("change the scene's {}", property.name));
  });
}

void Confinement::grow(std::ptrdiff_t bytes) {
  if (grown_ + bytes > kMostGrowth)
    requireTrust(fmt::format("add more than {} MiB to the scene", kMostGrowth >> 20));
  grown_ += bytes;
}

std::size_t Confinement::mostValuesInATable() const {
  return trusted_ ? 100'000'000 : 100'000;
}

}  // namespace tellurion::script
