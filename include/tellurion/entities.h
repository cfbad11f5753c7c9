// Symbols that the host moves.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "tellurion/basics.h"

namespace tellurion::api {

using EntityId = std::uint64_t;  // Any number that the host likes.

struct Entity {
  EntityId id = 0;
  Position position;
  std::string name;
  std::string symbol;  // An icon's name or a military code. Empty gives a dot.
  Rgba colour{255, 176, 32, 255};
  // With a speed, in metres a second, it moves on by the view's clock: it is at `position` at the
  // time `since`, and follows the geodesic that leaves on `course`. By default that is the scene's
  // epoch.
  double speed = 0, course = 0;
  std::optional<Time> since;
};

// A set of entities, which views show. Copies share the set, and any thread may call it at any
// time. A call takes effect whole or, if it throws, not at all; no frame shows a part of one.
class TELLURION_API Entities {
 public:
  Entities();

  // Adds them, or replaces those of the same ids.
  void set(std::span<const Entity> entities);
  // Changes only their positions, and stops them. Each id must be in the set.
  void move(std::span<const EntityId> ids, std::span<const Position> positions);
  // Ids that are not in the set are ignored.
  void remove(std::span<const EntityId> ids);
  void clear();

  std::size_t size() const;

 private:
  friend struct impl::Access;
  std::shared_ptr<impl::EntitySet> state_;
};

}  // namespace tellurion::api
