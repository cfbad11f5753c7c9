#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <unordered_set>

namespace tellurion::scene {

// Names an item, a layer or a bookmark, in every copy of a scene. The default names nothing.
struct Id {
  std::uint64_t value = 0;

  explicit operator bool() const { return value != 0; }
  auto operator<=>(const Id&) const = default;
};

// Ids count up from a random start in each process, so that scenes can be merged. Any thread may
// call it.
Id newId();

}  // namespace tellurion::scene

template <>
struct std::hash<tellurion::scene::Id> {
  std::size_t operator()(tellurion::scene::Id id) const noexcept { return id.value; }
};

namespace tellurion::scene {
using IdSet = std::unordered_set<Id>;
}
