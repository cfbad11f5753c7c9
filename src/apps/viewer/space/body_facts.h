// What the window says of a body. It needs no window.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "astro/solar_system.h"

namespace tellurion {
struct SeenBody;
struct SpaceView;
}  // namespace tellurion

namespace tellurion::viewer {

// "Dwarf planet", "Moon of Jupiter".
std::string kindText(const astro::CelestialBody& body);

// Names and values, as that eye sees it.
std::vector<std::pair<std::string, std::string>> factsOf(const SeenBody& seen,
                                                         const SpaceView& space);

}  // namespace tellurion::viewer
