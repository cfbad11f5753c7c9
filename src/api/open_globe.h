#pragma once

#include <mutex>

#include "api/bridge.h"
#include "engine/globe.h"
#include "tellurion/view.h"

namespace tellurion::impl {

// The engine has a globe for each view. This makes them siblings, so that they share their tiles.
struct OpenGlobe {
  // What a tile's heights depend on. Views that differ in it share only the device.
  struct TileKind {
    std::string body;
    bool drained = false;
    std::optional<float> seaLevel;
    bool operator==(const TileKind&) const = default;
  };

  // `device` may be null.
  OpenGlobe(const api::World& opened, const api::GlobeSetup& setup,
            std::shared_ptr<gpu::Device> device);

  // These two are called with the mutex held. The last of a kind to be given back is kept, with its
  // tiles and pipelines, for the next view.
  Globe& take(const TileKind& kind);
  void giveBack(Globe& globe);

  struct Seat {
    std::unique_ptr<Globe> globe;
    std::optional<TileKind> kind;  // Nothing until it is first taken.
    bool taken = false;
  };

  std::shared_ptr<const OpenWorld> world;
  std::mutex mutex;
  std::vector<Seat> seats;  // Never empty.
};

}  // namespace tellurion::impl
