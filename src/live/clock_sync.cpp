#include "live/clock_sync.h"

#include <algorithm>

namespace tellurion::live {

void ClockSync::add(Instant sent, Instant received, scene::Time server) {
  constexpr std::size_t kKept = 16;
  constexpr scene::Seconds kDrift(0.005);
  const Ping ping{sent + (received - sent) / 2, received - sent, server};
  roundTrip_ += (ping.length - roundTrip_) / (pings_.empty() ? 1 : 4);
  // What cannot be true together with this one is from before a clock was set, or a laptop slept.
  std::erase_if(pings_, [&](const Ping& old) {
    return abs(old.at(ping.middle) - server) > (old.length + ping.length) / 2 + kDrift;
  });
  pings_.push_back(ping);
  if (pings_.size() > kKept) pings_.pop_front();
}

scene::Time ClockSync::at(Instant now) const {
  return std::ranges::min_element(pings_, {}, &Ping::length)->at(now);
}

}  // namespace tellurion::live
