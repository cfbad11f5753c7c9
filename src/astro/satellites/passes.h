// When a site sees a satellite. Directions are geometric: without refraction or light time.
#pragma once

#include "astro/satellites/sgp4.h"
#include "astro/satellites/sky_mask.h"

namespace tellurion::astro {

// The sky is dark once civil twilight is over.
inline constexpr Degrees kDarkSunElevation{-6};

struct Look {
  Utc time;
  Degrees azimuth, elevation;  // The azimuth is from 0 to 360.
  double rangeMetres = 0;
  bool sunlit = false;   // The Earth does not hide the Sun's centre from the satellite.
  Degrees sunElevation;  // At the site.
  bool cut = false;      // It is no rise or set: the period, or the satellite's life, ends there.
};

struct Pass {
  // A time in which it is in sight without a break.
  struct Spell {
    Look rise, set;
  };

  const Look& rise() const { return spells.front().rise; }
  const Look& set() const { return spells.back().set; }

  std::vector<Spell> spells;  // Between them it is behind the mask, but above the floor.
  Look culmination;           // The highest that is in sight.
  double sunlitShare = 0;     // Of the time in sight.
  // The first and last that it is in sight and sunlit, in a dark sky.
  std::optional<std::pair<Utc, Utc>> visible;
};

struct FoundPasses {
  std::vector<Pass> passes;
  // The first that was met, and when. What follows it is still searched, as far as it can be.
  OrbitFault fault = OrbitFault::kNone;
  Utc faultTime;
};

// Finds rises and sets to 10 ms, and may miss only what spans less than 0.05° of the sky. Any
// thread may call it.
class PassFinder {
 public:
  // A pass ends when the satellite sinks under `floor`, which is no higher than the mask.
  PassFinder(const Geodetic& site, SkyMask mask, Degrees floor, Utc start, Utc end);

  FoundPasses passesOf(const Elements& elements) const;

 private:
  class Search;

  Ecef eye_;
  glm::dmat3 ecefFromLocal_;
  SkyMask mask_;
  Degrees floor_;
  Utc start_, end_;
  double siderealAtStart_;
  std::vector<glm::dvec3> suns_;  // In TEME, every six hours.
};

}  // namespace tellurion::astro
