// Where a satellite is, by SGP4, or by SDP4 if its period is 225 minutes or more.
#pragma once

#include "astro/frames.h"
#include "astro/satellites/terms.h"

namespace tellurion::astro {

// Up to kUnderground they have the numbers of Vallado's error codes.
enum class OrbitFault : std::uint8_t {
  kNone = 0,
  kMeanEccentricity = 1,
  kMeanMotion = 2,
  kPerturbedEccentricity = 3,
  kSemiLatusRectum = 4,
  kUnderground = 6,
  // SGP4 gives a state, but drag has brought the orbit down by then. Its series would go on to
  // grow it again.
  kSpent = 7,
  kTooFar = 8,  // Over a century from the epoch.
};

struct Propagated {
  State<Teme> state;  // Meaningless with a fault.
  OrbitFault fault = OrbitFault::kNone;

  explicit operator bool() const { return fault == OrbitFault::kNone; }
};

// For one satellite. It takes about a microsecond to make, and each thread needs its own.
// Catalogue is quicker for many.
class Sgp4 {
 public:
  explicit Sgp4(const Elements& elements);

  Propagated at(Utc time);

 private:
  NearEarthTerms<double> near_;
  std::optional<DeepSpace> deep_;
  Resonance::Step step_;
};

}  // namespace tellurion::astro
