// Keyframes on the properties of an item or of the environment.
#pragma once

#include <glm/vec3.hpp>

#include "scene/item.h"

namespace tellurion::scene {

enum class Easing : std::uint8_t { kLinear, kSmooth, kStep };

struct Keyframe {
  Seconds at{0};  // Since the scene's epoch.
  std::variant<double, bool, std::string, Rgba, glm::dvec3, Position> value;
  Easing easing = Easing::kLinear;  // On the way to the next.
  bool operator==(const Keyframe&) const = default;
};

struct Channel {
  // Its path in the scene's file, from the item or the environment: "clouds.cover".
  std::string property;
  std::vector<Keyframe> keys;  // In order of time.
  bool repeats = false;
  bool operator==(const Channel&) const = default;
};

struct Animation {
  std::vector<Channel> channels;
  friend bool operator==(const Animation& a, const Animation& b);
};

}  // namespace tellurion::scene
