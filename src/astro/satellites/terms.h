// What SGP4 works out once for a satellite, in the units of wgs72.h. The templates hold nothing but
// Reals, so that those of several satellites can be laid side by side.
//
// The theory and its symbols are those of Hoots and Roehrich, Spacetrack Report No. 3 (1980), with
// the corrections of Vallado, Crawford, Hujsak and Kelso, "Revisiting Spacetrack Report #3" (2006).
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "astro/satellites/elements.h"

namespace tellurion::astro {

// Or their rates, or changes to them.
template <class Real>
struct MeanElements {
  Real eccentricity, inclination, node, perigee, anomaly;
};

template <class Real>
struct NearEarthTerms {
  Real epoch;  // In seconds, as Utc counts them.
  MeanElements<Real> start;
  Real meanMotion, semiMajorAxis;
  Real sinInclination, cosInclination;
  Real nodeRate, perigeeRate, anomalyRate;  // From the Earth's shape.

  // The rest is drag. These two are factors of t to t⁴, and of t² to t⁵.
  std::array<Real, 4> shrinking, gaining;
  Real mostShrinking;  // What brings the orbit down to the ground.
  Real nodeDrag;       // Of t².
  Real eccentricityDrag, eccentricityWave, sinAnomalyAtEpoch;
  Real perigeeDrag, anomalyDrag, eta, densityAtEpoch;
};

// The periodic pull of the Sun or the Moon. Its `node` is that times the inclination's sine, and
// its `perigee` is counted from a fixed direction, not from the node.
template <class Real>
struct ThirdBodyTerms {
  Real anomaly, meanMotion, eccentricity;  // Of the body's own orbit.
  MeanElements<Real> withF2, withF3;
  Real anomalyWithSine, perigeeWithSine;
};

template <class Real>
struct DeepSpaceTerms {
  MeanElements<Real> rates;
  std::array<ThirdBodyTerms<Real>, 2> bodies;
};

// An orbit of a day or half a day meets the same lumps of the Earth again and again. What they add
// up to is integrated from the epoch, in steps of 12 hours.
struct Resonance {
  // A part of the mean motion's rate: size × sin(perigees × ω + longitudes × λ − phase).
  struct Wave {
    double size, perigees, longitudes, phase;
  };
  // Where the integration stands. Keeping it saves time, and changes no result.
  struct Step {
    bool begun = false;
    double minutes = 0, longitude = 0, meanMotion = 0;
    double longitudeRate = 0, motionRate = 0, motionAcceleration = 0;
  };
  struct Outcome {
    double meanMotion, anomaly;
  };

  // `node` and `perigee` are the mean ones at that time.
  Outcome after(double minutes, double node, double perigee, Step& step) const;

  bool daily;
  std::vector<Wave> waves;
  double meanMotion, longitude, longitudeDrift, siderealTime, perigeeAtEpoch, perigeeRate;
};

struct DeepSpace {
  DeepSpaceTerms<double> terms;
  std::optional<Resonance> resonance;
};

NearEarthTerms<double> nearEarthTermsOf(const Elements& elements);

// With a period of 225 minutes or more, the Sun and the Moon count and most of the drag does not.
bool isDeepSpace(const NearEarthTerms<double>& near);
DeepSpace deepSpaceOf(const NearEarthTerms<double>& near);
std::optional<Resonance> resonanceOf(const NearEarthTerms<double>& near,
                                     const MeanElements<double>& thirdBodyRates);

}  // namespace tellurion::astro
