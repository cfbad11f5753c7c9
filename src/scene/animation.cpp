#include "scene/animation.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "scene/item_index.h"
#include "scene/paths.h"

namespace tellurion::scene {
namespace {

constexpr Seconds kSameTime{1e-3};

template <class Value>
Value mixed(const Value& from, const Value& to, double share) {
  if constexpr (std::same_as<Value, double>) {
    return std::lerp(from, to, share);
  } else if constexpr (std::same_as<Value, glm::dvec3>) {
    return from + (to - from) * share;
  } else if constexpr (std::same_as<Value, Position>) {
    return between(from, to, share);
  } else if constexpr (std::same_as<Value, Rgba>) {
    const auto mix = [&](double a, double b) {
      return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, share)));
    };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
  } else {
    return from;
  }
}

template <class Owner>
void animateAny(Owner& owner, const Animation& animation, Seconds sinceEpoch) {
  for (const Channel& channel : animation.channels)
    overwriteField(owner, channel.property, valueAt(channel, sinceEpoch));
}

// Where the items with keyframes are in a list. A list never changes, so each is searched once.
std::shared_ptr<const std::vector<std::size_t>> keyedIn(const ItemList& list) {
  using Indices = std::shared_ptr<const std::vector<std::size_t>>;
  static std::mutex mutex;
  static std::map<ItemList::weak_type, Indices, std::owner_less<>> known;
  static std::size_t sweepAt = 64;
  const std::scoped_lock lock(mutex);
  if (const auto found = known.find(list); found != known.end()) return found->second;
  if (known.size() >= sweepAt) {
    std::erase_if(known, [](const auto& entry) { return entry.first.expired(); });
    sweepAt = 64 + 2 * known.size();
  }
  std::vector<std::size_t> keyed;
  for (std::size_t i = 0; i < list->size(); ++i) {
    if ((*list)[i]->animation) keyed.push_back(i);
  }
  return known[list] = std::make_shared<const std::vector<std::size_t>>(std::move(keyed));
}

bool hasKeyedItems(const std::vector<Layer>& layers) {
  return std::ranges::any_of(layers, [](const Layer& layer) {
    return !keyedIn(layer.items)->empty() || hasKeyedItems(layer.children);
  });
}

void animate(std::vector<Layer>& layers, Seconds sinceEpoch) {
  for (Layer& layer : layers) {
    animate(layer.children, sinceEpoch);
    const auto keyed = keyedIn(layer.items);
    if (keyed->empty()) continue;
    auto items = std::make_shared<std::vector<ItemPtr>>(*layer.items);
    for (const std::size_t i : *keyed) (*items)[i] = itemAt((*items)[i], sinceEpoch);
    ItemIndex::share(layer.items, items);
    layer.items = std::move(items);
  }
}

template <class Edit>
Shared<Animation> edited(const Shared<Animation>& animation, const Edit& edit) {
  Animation copy = animation ? *animation : Animation();
  edit(copy.channels);
  std::erase_if(copy.channels, [](const Channel& channel) { return channel.keys.empty(); });
  if (copy.channels.empty()) return {};
  return copy;
}

void removeKeysAt(Channel& channel, Seconds time) {
  std::erase_if(channel.keys, [&](const Keyframe& key) { return abs(key.at - time) < kSameTime; });
}

std::optional<std::string> faultOf(const Channel& channel, std::span<const Field> fields) {
  const auto field = fieldNamed(fields, channel.property);
  if (!field) {
    const std::string& sentence = field.error().message;
    return "among its keyframes, " + sentence.substr(0, sentence.size() - 1);
  }
  const std::string& name = channel.property;
  // A scene's files are known before it plays, so that it can be moved and bundled.
  if (name.ends_with(".file")) return fmt::format("{} cannot have keyframes", name);
  if (channel.keys.empty()) return fmt::format("{} has an empty list of keyframes", name);
  for (const Keyframe& key : channel.keys) {
    if (!(std::abs(key.at.count()) <= kLargest))
      return fmt::format("the time of a keyframe of {} is out of range", name);
    if (const auto fault = scene::faultOf(**field, key.value))
      return fmt::format("at its keyframe at {} s, {}", key.at.count(), *fault);
  }
  if (std::ranges::is_sorted(channel.keys, {}, &Keyframe::at)) return std::nullopt;
  return fmt::format("the keyframes of {} go back in time", name);
}

}  // namespace

bool operator==(const Animation& a, const Animation& b) = default;

Seconds timeInChannel(const Channel& channel, Seconds sinceEpoch) {
  const Seconds first = channel.keys.front().at, round = channel.keys.back().at - first;
  if (!channel.repeats || round <= Seconds(0) || sinceEpoch < first) return sinceEpoch;
  return first + Seconds(std::fmod((sinceEpoch - first).count(), round.count()));
}

FieldValue valueAt(const Channel& channel, Seconds sinceEpoch) {
  const Seconds time = timeInChannel(channel, sinceEpoch);
  const auto next = std::ranges::upper_bound(channel.keys, time, {}, &Keyframe::at);
  if (next == channel.keys.begin()) return next->value;
  const Keyframe& last = *std::prev(next);
  if (next == channel.keys.end() || last.easing == Easing::kStep || time == last.at)
    return last.value;
  double share = (time - last.at) / (next->at - last.at);
  if (last.easing == Easing::kSmooth) share *= share * (3 - 2 * share);
  return std::visit(
      [&]<class Value>(const Value& from) -> FieldValue {
        return mixed(from, std::get<Value>(next->value), share);
      },
      last.value);
}

const Channel* findChannel(const Shared<Animation>& animation, std::string_view property) {
  if (!animation) return nullptr;
  const auto found = std::ranges::find(animation->channels, property, &Channel::property);
  return found == animation->channels.end() ? nullptr : &*found;
}

void animate(Item& item, const Animation& animation, Seconds sinceEpoch) {
  animateAny(item, animation, sinceEpoch);
}

void animate(Environment& environment, const Animation& animation, Seconds sinceEpoch) {
  animateAny(environment, animation, sinceEpoch);
}

ItemPtr itemAt(const ItemPtr& item, Seconds sinceEpoch) {
  if (!item->animation) return item;
  auto now = std::make_shared<Item>(*item);
  animate(*now, *item->animation, sinceEpoch);
  return now;
}

std::shared_ptr<const Scene> sceneAt(const std::shared_ptr<const Scene>& scene, Time time) {
  if (!scene || !hasKeyedItems(scene->layers)) return scene;
  auto now = std::make_shared<Scene>(*scene);
  animate(now->layers, time - scene->settings.epoch);
  return now;
}

Shared<Animation> withKeyframe(const Shared<Animation>& animation, std::string_view property,
                               Keyframe key) {
  return edited(animation, [&](std::vector<Channel>& channels) {
    const auto found = std::ranges::find(channels, property, &Channel::property);
    Channel& channel =
        found != channels.end() ? *found : channels.emplace_back(Channel{std::string(property)});
    removeKeysAt(channel, key.at);
    const auto next = std::ranges::upper_bound(channel.keys, key.at, {}, &Keyframe::at);
    channel.keys.insert(next, std::move(key));
  });
}

Shared<Animation> withoutKeyframesAt(const Shared<Animation>& animation, Seconds sinceEpoch) {
  return edited(animation, [&](std::vector<Channel>& channels) {
    for (Channel& channel : channels) removeKeysAt(channel, sinceEpoch);
  });
}

Shared<Animation> withoutChannel(const Shared<Animation>& animation, std::string_view property) {
  return edited(animation, [&](std::vector<Channel>& channels) {
    std::erase_if(channels, [&](const Channel& channel) { return channel.property == property; });
  });
}

std::optional<std::string> faultOf(const Animation& animation, std::span<const Field> fields) {
  for (const Channel& channel : animation.channels) {
    if (auto fault = faultOf(channel, fields)) return fault;
    if (std::ranges::count(animation.channels, channel.property, &Channel::property) > 1)
      return fmt::format("{} has two lists of keyframes", channel.property);
  }
  return std::nullopt;
}

}  // namespace tellurion::scene
