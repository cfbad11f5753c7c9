// Where things appear to an observer on any body.
#pragma once

#include <functional>
#include <optional>

#include "astro/solar_system.h"

namespace tellurion::astro {

struct Observer {
  const CelestialBody* body = nullptr;
  std::optional<Geodetic> site;  // Or else its centre.
};

struct HorizonAngles {
  Degrees azimuth, elevation;
};

struct Sighting {
  // To where it was when its light left: the direction that a star chart shows.
  Vector<Icrf> astrometric;
  Vector<Icrf> toStar;                   // From there, to the star that lights it.
  std::optional<HorizonAngles> horizon;  // At a site: with aberration, and without refraction.
};

// Where something was from its host body, so many seconds before the sighting.
using OffsetBefore = std::function<Result<Vector<Icrf>>(double seconds)>;

// Of `host`, or of what `offset` places from it. The bending of light is left out: it is under
// 0.05″ beyond 10° from the Sun.
[[nodiscard]] Result<Sighting> sightingOf(const SolarSystem& system, const CelestialBody& host,
                                          const Observer& observer, Utc time,
                                          const OffsetBefore& offset = {});

// Its right ascension, from 0° to 360°, and its declination.
Pole directionOf(const Vector<Icrf>& vector);

}  // namespace tellurion::astro
