// ERFA's theories of the planets and the Moon.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "astro/celestial_body.h"
#include "astro/frames.h"

namespace tellurion::astro {

inline constexpr std::pair<int, int> kTheoryYears{1000, 2999};

// When a year begins.
Tt startOfYear(int year);

// Such as 2027-01-02.
std::string dateOf(Tt time);

// "elements" for none.
std::string_view nameOf(CelestialBody::Theory theory);

// The mean sidereal period of a body with a theory.
double periodDaysByTheory(const CelestialBody& body);

// From its parent, for a body with a theory. Beyond kTheoryYears, where the series run away, it
// keeps to the ellipse that it was on. `gm` is that of the two bodies together.
State<Icrf> stateByTheory(const CelestialBody& body, double gm, Tt time);

}  // namespace tellurion::astro
