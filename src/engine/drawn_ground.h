#pragma once

#include "engine/world.h"

namespace tellurion {

// The ground as a picture shows it: exaggerated, its voids filled, and the sea at its level.
[[nodiscard]] Result<Geodetic> drawnGround(const World& world, LatLon place, double exaggeration);

// A height above the ground counts from that.
[[nodiscard]] Result<Geodetic> drawnPosition(const World& world, LatLon place, StatedHeight height,
                                             double exaggeration);

}  // namespace tellurion
