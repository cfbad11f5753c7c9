#include "apps/viewer/tools/pulses.h"

namespace tellurion::viewer {

void Pulses::start(LatLon origin, scene::Id follows) {
  if (running_.size() == kMost) running_.erase(running_.begin());
  running_.push_back({{origin, follows, form, vivid}, steadyNow()});
  advance();
}

bool Pulses::advance() {
  if (running_.empty()) return false;
  const Instant now = steadyNow();
  std::erase_if(running_, [&](const Running& one) { return now - one.start >= Pulse::kLife; });
  std::vector<Pulse>& shown = map_.restyle().pulses;
  shown.clear();
  for (const auto& [pulse, start] : running_) shown.emplace_back(pulse).age = now - start;
  return !running_.empty();
}

}  // namespace tellurion::viewer
