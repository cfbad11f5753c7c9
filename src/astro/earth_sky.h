#pragma once

#include <glm/mat3x3.hpp>

#include "astro/time_scales.h"
#include "geo/coordinates.h"

namespace tellurion::astro {

// Where things appear from the Earth: with light time and aberration, and without refraction.
struct EarthSky {
  Ecef sun, moon;
  glm::dmat3 ecefFromIcrf;
  // The Moon's x is its longitude 0, which faces the Earth on average, and its z is its north.
  glm::dmat3 ecefFromMoon;
};

// Any thread may call it. What changes slowly is kept from call to call within an hour of `time`.
EarthSky earthSkyAt(Utc time);

// Its `ecefFromIcrf` alone.
glm::dmat3 ecefFromIcrfAt(Utc time);

}  // namespace tellurion::astro
