#include "api/open_globe.h"

namespace tellurion::impl {

OpenGlobe::OpenGlobe(const api::World& opened, const api::GlobeSetup& setup,
                     std::shared_ptr<gpu::Device> device)
    : world(Access::stateOf(opened)) {
  seats.push_back({orThrow(Globe::create(world->opened.world, {.onTileReady = setup.onReady,
                                                               .warn = world->warn,
                                                               .device = std::move(device),
                                                               .keepsDepth = true}))});
}

Globe& OpenGlobe::take(const TileKind& kind) {
  auto seat = std::ranges::find_if(
      seats, [&](const Seat& one) { return !one.taken && one.kind.value_or(kind) == kind; });
  if (seat == seats.end()) {
    const auto alike = std::ranges::find(seats, kind, &Seat::kind);
    const bool shares = alike != seats.end();
    auto made = orThrow((shares ? *alike : seats.front()).globe->sibling(shares));
    seat = seats.insert(seats.end(), {std::move(made)});
  }
  seat->kind = kind;
  seat->taken = true;
  return *seat->globe;
}

void OpenGlobe::giveBack(Globe& globe) {
  const auto seat =
      std::ranges::find(seats, &globe, [](const Seat& one) { return one.globe.get(); });
  if (std::ranges::count(seats, seat->kind, &Seat::kind) > 1) {
    seats.erase(seat);
    return;
  }
  globe.forgetHistory();
  seat->taken = false;
}

}  // namespace tellurion::impl

namespace tellurion::api {

Globe::Globe(const World& world, const GlobeSetup& setup)
    : state_(std::make_shared<impl::OpenGlobe>(world, setup, nullptr)) {}

std::string Globe::deviceName() const {
  const std::lock_guard lock(state_->mutex);
  return state_->seats.front().globe->deviceName();
}

}  // namespace tellurion::api
