#pragma once

#include <deque>

#include "base/clock.h"
#include "scene/time.h"

namespace tellurion::live {

// The server's wall clock, from pings. The quickest recent one was held up least on either way, so
// it sets the clock, to within half of its round trip.
class ClockSync {
 public:
  void add(Instant sent, Instant received, scene::Time server);

  bool isKnown() const { return !pings_.empty(); }
  scene::Time at(Instant now) const;
  Milliseconds roundTrip() const { return roundTrip_; }  // Smoothed.

 private:
  struct Ping {
    Instant middle;
    scene::Seconds length;
    scene::Time server;
    scene::Time at(Instant now) const { return server + scene::Seconds(now - middle); }
  };
  std::deque<Ping> pings_;
  Milliseconds roundTrip_{0};
};

}  // namespace tellurion::live
