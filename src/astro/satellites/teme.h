// From SGP4's frame to the others.
#pragma once

#include "astro/frames.h"
#include "astro/time_scales.h"

namespace tellurion::astro {

// Greenwich mean sidereal time of 1982, by which TEME is defined.
double meanSiderealRadians(Utc time);

// It takes UTC for UT1 and leaves out the pole's wander: up to 450 m in a low orbit.
Rotation<Fixed, Teme> fixedFromTeme(Utc time);
// The velocity is that over the turning Earth.
State<Fixed> inFixedFrame(const State<Teme>& state, Utc time);

// Within 0.1″.
Rotation<Icrf, Teme> icrfFromTeme(Utc time);

}  // namespace tellurion::astro
