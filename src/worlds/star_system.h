// Planets and systems from a seed. Each has a star of its own, tens of light years from the Sun, so
// that it is lit as its climate needs and no real planet shows in its sky. Parents come before
// their children, and every body but the star has a seed.
#pragma once

#include <span>
#include <vector>

#include "worlds/world_kind.h"

namespace tellurion::worlds {

// A whole number is itself. Any other text is hashed, whatever its letter case.
std::uint64_t seedOf(std::string_view text);

struct PlanetWishes {
  std::optional<WorldKind> kind;  // By default temperate.
  std::optional<double> radiusMetres, seaCover;
};

// The star and the planet.
std::vector<astro::CelestialBody> inventPlanet(std::uint64_t seed, const PlanetWishes& wishes = {});

// A star with 5 to 9 planets, one of them temperate, and their moons. Neighbouring orbits are at
// least kLeastHillSpacing mutual Hill radii apart. Moons keep outside the Roche limit, and within
// kMoonsShareOfHill of their planet's Hill sphere.
std::vector<astro::CelestialBody> inventSystem(std::uint64_t seed);

inline constexpr double kLeastHillSpacing = 10;
inline constexpr double kMoonsShareOfHill = 0.25;

// The first temperate planet, or else the first planet.
const astro::CelestialBody& mostEarthLike(std::span<const astro::CelestialBody> bodies);

}  // namespace tellurion::worlds
