#pragma once

#include "scene/item.h"

namespace tellurion::feeds {

// What one message tells of one thing. What it leaves out stays as it was.
struct Report {
  enum class Kind : std::uint8_t {
    kUpdate,
    kExpire,  // It goes stale now.
    kDelete,
  };
  Kind kind = Kind::kUpdate;
  std::string uid;   // The same in every feed: a CoT uid, "mmsi:244670316" or "icao:A1B2C3".
  scene::Time time;  // As the message states it, or else when it was received.
  std::optional<scene::Time> start, stale;  // When it holds.

  std::optional<scene::Position> position;
  bool aloft = false;  // It is drawn at the position's height, and not on the ground.
  std::optional<double> metresPerSecond, climbMetresPerSecond;
  std::optional<Degrees> course;

  std::optional<std::string> name, symbol;
  std::optional<scene::Style> style;
  scene::Shared<scene::Shape> shape;
  scene::Attributes attributes;  // Merged, key by key. JSON's null removes one.

  // The XML of the Cursor-on-Target event that it came from, so that relaying loses nothing. A
  // report that has one is whole: what it leaves out is gone.
  std::shared_ptr<const std::string> event;
};

}  // namespace tellurion::feeds
