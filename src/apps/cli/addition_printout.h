#pragma once

#include <span>
#include <string>

#include "apps/cli/command.h"
#include "astro/solar_system.h"

namespace tellurion {

// A line for each body. All are in `system`.
Printout bodiesPrintout(std::span<const astro::CelestialBody> bodies,
                        const astro::SolarSystem& system);

// What `info` says of a file of bodies or a kernel. `system` has it added.
Printout additionPrintout(const astro::Addition& addition, const astro::SolarSystem& system);

}  // namespace tellurion
