// The Lua that a scene carries.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

struct Script {
  std::string name;  // Errors name it.
  std::string source;
  bool operator==(const Script&) const = default;
};

struct Scripts {
  std::vector<Script> list;  // Run in this order.
  friend bool operator==(const Scripts& a, const Scripts& b);
};

}  // namespace tellurion::scene
