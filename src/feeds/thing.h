// What is known of one thing, from all the reports of it.
#pragma once

#include "feeds/report.h"

namespace tellurion::feeds {

// What holds for a kind of thing where its reports are silent. The start of its uid tells the kind.
struct ThingKind {
  std::string_view prefix, symbol;
  Rgba colour;
  scene::Seconds life;    // From its last position until it is stale.
  scene::Seconds linger;  // From then until it is forgotten.
};
const ThingKind& kindOf(std::string_view uid);

class Thing {
 public:
  static constexpr std::size_t kMostAttributes = 128;

  explicit Thing(std::string uid);
  // As it once was.
  Thing(Report known, scene::Time placedAt, scene::Time steeredAt);

  // Each part comes from the newest report that has it. `time` stands for the report's own. False
  // if it was too old to change where the thing is. A Cursor-on-Target event replaces it all.
  bool merge(const Report& report, scene::Time time);
  // Of a report that says only that it has ended.
  void date(scene::Time time) { known_.time = time; }

  const Report& known() const { return known_; }
  const ThingKind& kind() const { return *kind_; }
  bool isPlaced() const { return known_.position || known_.shape; }
  bool moves() const;
  scene::Time placedAt() const { return placedAt_; }
  scene::Time steeredAt() const { return steeredAt_; }
  scene::Time staleAt() const;

  // Without an id, a Motion or a Track.
  scene::Item item() const;

 private:
  void mergeDetails(const Report& report, bool newest);

  Report known_;
  const ThingKind* kind_;
  scene::Time placedAt_, steeredAt_;
};

// Whether its numbers are finite, and on the globe.
bool isValid(const scene::Position& position);

}  // namespace tellurion::feeds
