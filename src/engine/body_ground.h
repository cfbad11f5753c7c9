#pragma once

#include "astro/celestial_body.h"
#include "tiles/layer_stack.h"

namespace tellurion {

// What lies under the user's maps of a body other than the Earth. If it is not `builtIn`, that is
// only a colour. `warn` hears if its picture cannot be read.
OtherGround baseGroundOf(const astro::CelestialBody& body, bool builtIn, const WarningSink& warn);

// Its own heights, or else 0 everywhere. Never null.
std::shared_ptr<const TileSource<float>> baseHeightsOf(const astro::CelestialBody& body);

}  // namespace tellurion
