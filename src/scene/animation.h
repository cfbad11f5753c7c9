// Keyframes on the properties of an item or of the environment.
#pragma once

#include "scene/fields.h"

namespace tellurion::scene {

enum class Easing : std::uint8_t { kLinear, kSmooth, kStep };

struct Keyframe {
  Seconds at{0};  // Since the scene's epoch.
  FieldValue value;
  Easing easing = Easing::kLinear;  // On the way to the next.
  bool operator==(const Keyframe&) const = default;
};

struct Channel {
  // Its path in the scene's file, from the item or the environment: "clouds.cover".
  std::string property;
  std::vector<Keyframe> keys;  // In order of time.
  bool repeats = false;        // From its first keyframe to its last, for ever after.
  bool operator==(const Channel&) const = default;
};

struct Animation {
  std::vector<Channel> channels;
  friend bool operator==(const Animation& a, const Animation& b);
};

// Before its first keyframe and after its last, a channel holds their values. Switches and text
// change in steps, and angles run through the numbers as they are written. It must have a keyframe.
FieldValue valueAt(const Channel& channel, Seconds sinceEpoch);

// The same time, or for a channel that repeats the matching one in its first round.
Seconds timeInChannel(const Channel& channel, Seconds sinceEpoch);

// Null if there is none. `animation` may be null.
const Channel* findChannel(const Shared<Animation>& animation, std::string_view property);

// A channel of a part that an item lacks, such as a lamp, does nothing.
void animate(Item& item, const Animation& animation, Seconds sinceEpoch);
void animate(Environment& environment, const Animation& animation, Seconds sinceEpoch);

// With its keyframes applied. The same pointer if it has none.
ItemPtr itemAt(const ItemPtr& item, Seconds sinceEpoch);

// With each item as itemAt gives it. The same pointer if no item has keyframes. The settings are
// as they were: see environmentAt.
std::shared_ptr<const Scene> sceneAt(const std::shared_ptr<const Scene>& scene, Time time);

// These give the animation after an edit, or null if that leaves it empty. A keyframe replaces one
// within a millisecond of it.
Shared<Animation> withKeyframe(const Shared<Animation>& animation, std::string_view property,
                               Keyframe key);
Shared<Animation> withoutKeyframesAt(const Shared<Animation>& animation, Seconds sinceEpoch);
Shared<Animation> withoutChannel(const Shared<Animation>& animation, std::string_view property);

// What is wrong with it, as a clause, where `fields` are those of its owner.
std::optional<std::string> faultOf(const Animation& animation, std::span<const Field> fields);

}  // namespace tellurion::scene
