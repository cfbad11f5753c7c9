// Single bodies, not yet named or placed.
#pragma once

#include "worlds/dice.h"
#include "worlds/world_kind.h"

namespace tellurion::worlds {

// On the main sequence, from three quarters of the Sun's mass to a fifth more than it.
astro::CelestialBody inventStar(Dice& dice);

// One that planets of the kind commonly have.
double inventRadius(WorldKind kind, Dice& dice);

// With its mass, colour, air and rings. `radiusMetres` is its equator's.
astro::CelestialBody inventWorld(WorldKind kind, double radiusMetres, Dice& dice);

// Nearer than this, tides tear apart a fluid moon of that density (kg/m³).
double rocheLimit(const astro::CelestialBody& planet, double moonDensity);

double densityOf(const astro::CelestialBody& body);

}  // namespace tellurion::worlds
