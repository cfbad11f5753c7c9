#include "scene/node_edits.h"

#include <algorithm>

#include "scene/footing.h"
#include "terrain/camera.h"

namespace tellurion::scene {
namespace {

std::optional<FieldValue> valueOf(const Item& item, std::string_view property) {
  return getField(item, property).value_or(std::nullopt);
}

const Keyframe* keyframeAt(const Channel& channel, Seconds sinceEpoch) {
  const Seconds at = timeInChannel(channel, sinceEpoch);
  const auto found = std::ranges::find_if(channel.keys, [&](const Keyframe& key) {
    return std::chrono::abs(key.at - at) < std::chrono::milliseconds(1);
  });
  return found == channel.keys.end() ? nullptr : &*found;
}

void putKeyframe(Item& item, std::string_view property, Seconds sinceEpoch, FieldValue value) {
  Keyframe key{sinceEpoch, std::move(value)};
  if (const Channel* channel = findChannel(item.animation, property)) {
    key.at = timeInChannel(*channel, sinceEpoch);
    if (const Keyframe* old = keyframeAt(*channel, sinceEpoch)) key.easing = old->easing;
  }
  item.animation = withKeyframe(item.animation, property, std::move(key));
}

int partNamed(const assets::Model& model, std::string_view name) {
  const auto part = std::ranges::find(model.parts, name, &assets::Part::name);
  return name.empty() || part == model.parts.end() ? -1
                                                   : static_cast<int>(part - model.parts.begin());
}

bool isDriven(const assets::Model& model, int part) {
  for (; part >= 0; part = model.parts[part].parent) {
    for (const assets::Clip& clip : model.clips) {
      if (std::ranges::count(clip.curves, static_cast<std::uint32_t>(part),
                             &assets::Clip::Curve::part) > 0) {
        return true;
      }
    }
  }
  return false;
}

// Converting between frames leaves dust such as 1e-14 degrees.
double tidied(double number) {
  return std::round(number * 1e6) / 1e6 + 0.0;
}

}  // namespace

void editAt(Item& item, Seconds sinceEpoch, const std::function<void(Item&)>& change) {
  if (!item.animation) return change(item);
  const Item stored = item;
  animate(item, *stored.animation, sinceEpoch);
  const Item shown = item;
  change(item);
  for (const Channel& channel : stored.animation->channels) {
    const std::string& property = channel.property;
    const auto wanted = valueOf(item, property);
    if (wanted != valueOf(shown, property)) {
      if (wanted) {
        putKeyframe(item, property, sinceEpoch, *wanted);
      } else {
        item.animation = withoutChannel(item.animation, property);
      }
    }
    if (wanted) std::ignore = setField(item, property, valueOf(stored, property));
  }
}

bool hasKeyframeAt(const Item& item, std::string_view property, Seconds sinceEpoch) {
  const Channel* channel = findChannel(item.animation, property);
  return channel != nullptr && keyframeAt(*channel, sinceEpoch) != nullptr;
}

void addKeyframe(Item& item, std::string_view property, Seconds sinceEpoch) {
  const Channel* channel = findChannel(item.animation, property);
  const auto value = channel ? valueAt(*channel, sinceEpoch) : valueOf(item, property);
  if (value) putKeyframe(item, property, sinceEpoch, *value);
}

void removeKeyframe(Item& item, std::string_view property, Seconds sinceEpoch) {
  const Channel* channel = findChannel(item.animation, property);
  const Keyframe* key = channel ? keyframeAt(*channel, sinceEpoch) : nullptr;
  if (!key) return;
  if (channel->keys.size() == 1) {
    overwriteField(item, property, key->value);
    item.animation = withoutChannel(item.animation, property);
    return;
  }
  Animation animation = *item.animation;
  std::vector<Keyframe>& keys = animation.channels[channel - item.animation->channels.data()].keys;
  keys.erase(keys.begin() + (key - channel->keys.data()));
  item.animation = std::move(animation);
}

std::vector<Id> withAttached(const Scene& scene, std::span<const Id> items) {
  std::unordered_map<Id, std::vector<Id>> children;
  for (const FlatLayer& flat : flatLayers(scene)) {
    for (const ItemPtr& item : *flat.layer->items) {
      if (item->node && item->node->parent) children[item->node->parent].push_back(item->id);
    }
  }
  std::vector<Id> all(items.begin(), items.end());
  if (children.empty()) return all;
  IdSet taken(items.begin(), items.end());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto found = children.find(all[i]);
    if (found == children.end()) continue;
    for (const Id child : found->second) {
      if (taken.insert(child).second) all.push_back(child);
    }
  }
  return all;
}

Frame carrierFrame(const Stage& stage, const PlacedNode& parent, std::string_view socket) {
  return socketFrame(stage, parent, parent.model ? partNamed(*parent.model, socket) : -1);
}

std::string socketFor(const assets::Model& model, std::uint32_t part) {
  for (int index = static_cast<int>(part); isDriven(model, index);
       index = model.parts[index].parent) {
    if (partNamed(model, model.parts[index].name) == index) return model.parts[index].name;
  }
  return {};
}

Node posedIn(const Frame& carrier, const Frame& wanted, Node node) {
  const glm::dmat3 inverse = glm::inverse(glm::dmat3(carrier));
  glm::dmat3 axes = inverse * glm::dmat3(wanted);
  if (!std::isnormal(glm::determinant(axes))) return node;
  const glm::dvec3 offset = inverse * (wanted[3] - carrier[3]);
  const bool mirrored = glm::determinant(axes) < 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double length = glm::length(axes[axis]) * (mirrored && axis == 0 ? -1 : 1);
    axes[axis] /= length;
    node.scale[axis] = std::abs(length) < 1e-3 ? length : tidied(length);
    node.offset[axis] = tidied(offset[axis]);
  }
  // The inverse of parentFromNode.
  const Camera turned =
      withPose({}, kWgs84.toEcef({}), ecefFromLocal({}) * glm::dmat3(axes[0], axes[2], axes[1]));
  node.heading = Degrees(tidied(turned.heading.degrees));
  node.pitch = Degrees(tidied(turned.pitch.degrees));
  node.roll = Degrees(tidied(turned.roll.degrees));
  return node;
}

}  // namespace tellurion::scene
