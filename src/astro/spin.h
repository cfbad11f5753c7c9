// How bodies turn.
#pragma once

#include "astro/celestial_body.h"
#include "astro/frames.h"

namespace tellurion::astro {

inline constexpr Pole kEclipticPole{Degrees(270), Degrees(90 - 84381.448 / 3600)};

// The columns are where the pole's equator rises through the ICRF's, 90° on from there, and the
// pole.
glm::dmat3 icrfFromPlane(const Pole& pole);

// By the IAU's formula, whether or not the spin is `locked`.
Rotation<Fixed, Icrf> fixedFromIcrf(const Spin& spin, Tt time);

// In the frame of its maps, the mean Earth and polar axis, to about 150 m.
const Spin& moonSpin();

}  // namespace tellurion::astro
