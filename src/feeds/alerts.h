// Areas, corridors and rings whose attribute `alert` is entry, exit or both tell of what crosses
// their borders. docs/feeds.md has the rules.
#pragma once

#include <functional>

#include "feeds/tracker.h"

namespace tellurion::feeds {

struct Alert {
  enum class Kind : std::uint8_t { kEntry, kExit };
  Kind kind = Kind::kEntry;
  scene::Id thing, area;
  std::string thingName, areaName;
  scene::Time time;
  scene::Position position;
};

// "Merrimac entered Harbour".
std::string textOf(const Alert& alert);

// One thread calls it.
class AlertWatch {
 public:
  // `ground` serves floors and ceilings. Without it the ground is taken to be at sea level.
  explicit AlertWatch(std::function<MslHeight(LatLon)> ground = {});
  AlertWatch(AlertWatch&&) noexcept;
  AlertWatch& operator=(AlertWatch&&) noexcept;
  ~AlertWatch();

  // Call it with every Tracker::takeChanges(), or at least as the scene's clock runs. The scene's
  // entities are judged where they are at `time`, and tracked things where they were reported. What
  // is inside when it is first seen, or when the area is drawn or changed, raises no alert.
  std::vector<Alert> update(const scene::Scene& scene, const Tracker::Changes& changes,
                            scene::Time time);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tellurion::feeds
