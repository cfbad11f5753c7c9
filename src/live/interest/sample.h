#pragma once

#include "live/protocol.h"
#include "scene/scene.h"

namespace tellurion::live {

// Where a live entity was, and how it moved on from there, as scene::Motion does.
struct Sample {
  scene::Time time;
  scene::Position position;
  double metresPerSecond = 0;
  Degrees course;

  scene::Position at(scene::Time then, const Ellipsoid& on) const;

  // All but the time, which a message gives from its own. 12 to about 22 bytes.
  void write(WireWriter& out) const;
  static Sample read(WireReader& in, scene::Time time);
};

// A sample's path as a parabola, which takes a hundredth of the time. It is within 4 mm after
// 10 km, and 4 m after 100 km.
struct Prediction {
  scene::Time since;
  glm::dvec3 position{0}, velocity{0}, halfAcceleration{0};

  // It touches the path at `now`.
  static Prediction of(const Sample& sample, scene::Time now, const Ellipsoid& on);

  Ecef at(scene::Time time) const {
    const double seconds = (time - since).count();
    return position + (velocity + halfAcceleration * seconds) * seconds;
  }
};

// What a record of a kEntities message does.
enum class EntityRecord : std::uint8_t { kDescribe, kDrop, kComplete };

// An item as JSON, without what a sample tells or a peer may not send.
std::string descriptionOf(const scene::Item& item);
scene::ItemPtr itemOfDescription(std::string_view text);  // Null if it is malformed.

}  // namespace tellurion::live
