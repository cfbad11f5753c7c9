#pragma once

#include "apps/viewer/map_view.h"

namespace tellurion::viewer {

// The pulses that are running out over the map. They age by the wall clock, not the plan's.
class Pulses {
 public:
  static constexpr std::size_t kMost = 16;  // Past this the oldest goes.

  explicit Pulses(MapView& map) : map_(map) {}

  void start(LatLon origin, scene::Id follows = {});
  // Before each frame. False when none is left.
  bool advance();

  // Of those to come.
  Pulse::Form form = Pulse::Form::kRing;
  bool vivid = true;

 private:
  struct Running {
    Pulse pulse;
    Instant start;
  };

  MapView& map_;
  std::vector<Running> running_;
};

}  // namespace tellurion::viewer
