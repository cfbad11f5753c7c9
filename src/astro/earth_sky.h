#pragma once

#include <glm/mat3x3.hpp>

#include <chrono>

#include "geo/coordinates.h"

namespace tellurion::astro {

using Utc = std::chrono::sys_time<std::chrono::duration<double>>;

// Where things appear from the Earth, without refraction.
struct EarthSky {
  Ecef sun, moon;
  glm::dmat3 ecefFromIcrf;
};

EarthSky earthSkyAt(Utc time);

}  // namespace tellurion::astro
