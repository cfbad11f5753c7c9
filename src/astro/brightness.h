// How bright bodies look, as magnitudes in the V band.
#pragma once

#include "astro/celestial_body.h"
#include "astro/frames.h"

namespace tellurion::astro {

// Of the Sun at 1 au.
inline constexpr double kSunMagnitude = -26.74;

// The angle at a body between its star and the observer: 0 when it is full.
Degrees phaseAngle(const Vector<Icrf>& toStar, const Vector<Icrf>& toObserver);

// Its light at that phase as a share of its light when full, rings aside.
double phaseFunction(const CelestialBody& body, Degrees phase);

// The vectors start at the body. With its rings, and without eclipses. A star shines by itself.
double apparentMagnitude(const CelestialBody& body, const CelestialBody& star,
                         const Vector<Icrf>& toStar, const Vector<Icrf>& toObserver);

}  // namespace tellurion::astro
