// A body of a solar system, as plain data.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "astro/atmosphere.h"
#include "astro/time_scales.h"
#include "geo/ellipsoid.h"

namespace tellurion::astro {

// A pole as right ascension and declination in the ICRF.
struct Pole {
  Degrees rightAscension{0}, declination{90};
};

// An angle that grows evenly, for the periodic terms below.
struct Cycle {
  Degrees phase;
  double degreesPerDay = 0;
  double radiansAfter(double days) const {
    return (phase.degrees + degreesPerDay * days) * kRadiansPerDegree;
  }
};

// Adds its amplitude times the cycle's sine to a mean longitude. The cycle counts from the epoch.
struct LongitudeTerm {
  Cycle cycle;
  Degrees amplitude;
};

// The amplitudes of the cycle's sine, but of its cosine for the declination. It counts from J2000.
struct SpinTerm {
  Cycle cycle;
  Degrees rightAscension, declination, meridian;
};

// Mean elements round the parent. The angles count from where their plane rises through the ICRF's
// equator.
struct KeplerOrbit {
  Pole plane;
  Tt epoch;
  double semiMajorMetres = 0, eccentricity = 0;
  Degrees inclination, node, periapsis, meanAnomaly;  // `periapsis` counts from the node.
  // Of the mean longitude. By default it follows from the parent's mass and the body's own.
  std::optional<double> periodDays;
  double nodeDegreesPerDay = 0, periapsisDegreesPerDay = 0;
  double longitudeDegreesPerDaySquared = 0;  // Times the square of the days since the epoch.
  std::vector<LongitudeTerm> terms;
  bool ofBarycentre = false;     // It places the barycentre of the body and its moons.
  bool roundBarycentre = false;  // It goes round that of the parent and the parent's other moons.
  std::optional<std::pair<int, int>> years;  // The first and last in which it holds.
};

// As the IAU states it, at J2000.
struct Spin {
  Pole pole;
  double rightAscensionPerCentury = 0, declinationPerCentury = 0;  // Degrees.
  Degrees meridian;
  double degreesPerDay = 0;
  bool locked = false;  // Instead, longitude 0 faces the parent on average.
  double degreesPerDaySquared = 0;
  std::vector<SpinTerm> terms;
};

// Flat, in the plane of the equator. Between two radii the values are interpolated.
struct RingRadius {
  double metres = 0;
  double opticalDepth = 0;
  glm::dvec3 albedo{0.5};
};

struct CelestialBody {
  enum class Kind : std::uint8_t { kStar, kPlanet, kDwarfPlanet, kMoon, kMinor };
  // ERFA's. The Earth's turns it too, in place of `spin`.
  enum class Theory : std::uint8_t { kNone, kPlanet, kEarth, kMoon };

  std::string name;
  std::string parent;  // Empty for the Sun.
  Kind kind = Kind::kMinor;
  std::optional<int> naifId;  // Names it in SPK kernels.
  Ellipsoid ellipsoid{1000, 0};
  double gm = 0;                     // m³/s².
  bool solid = true;                 // It has ground.
  std::optional<KeplerOrbit> orbit;  // Unless a theory or a kernel places it.
  Theory theory = Theory::kNone;
  Spin spin;

  double geometricAlbedo = 0.1;  // In the V band.
  glm::dvec3 tint{1};            // Linear, with a luminance of 1.
  double solarLuminosities = 0;  // Of a star.
  // The path of a picture of the whole, in latitude and longitude, with longitude 0 in the middle.
  std::string map;
  std::optional<std::uint64_t> seed;  // Of procedural ground.
  std::string terrain;                // Its kind, such as "desert". By default it suits the body.
  std::optional<double> seaCover;     // From 0 to 1. By default it suits the kind.
  std::optional<Atmosphere> atmosphere;
  std::vector<RingRadius> rings;  // From the inside out.
};

}  // namespace tellurion::astro
