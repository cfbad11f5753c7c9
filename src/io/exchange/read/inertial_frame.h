#pragma once

#include "geo/coordinates.h"
#include "scene/time.h"

namespace tellurion {

// From the ICRF to the Earth's own frame, good to 15″: 500 m in a low orbit. Nearly all of that is
// from taking UTC for UT1.
Ecef ecefFromInertial(const glm::dvec3& position, scene::Time time);

}  // namespace tellurion
