// SGP4 from the epoch to a time, for one satellite or for Lanes of them.
#pragma once

#include "astro/satellites/lanes.h"
#include "astro/satellites/sgp4.h"
#include "astro/satellites/wgs72.h"

namespace tellurion::astro {

// The orbit at one time, as each step adds to it.
template <class Real>
struct OrbitNow {
  Real minutes;
  MeanElements<Real> elements;
  SinCos<Real> inclination;
  Real semiMajorAxis;
  Real fault;  // The first OrbitFault.
  Real spent;  // kSpent or kTooFar, which count only if SGP4 finds no fault of its own.

  template <class Mask>
  TELLURION_INLINE void require(const Mask& holds, OrbitFault otherwise) {
    fault = fault != 0 || holds ? fault : filled<Real>(static_cast<int>(otherwise));
  }
};

// In TEME, in metres and seconds.
template <class Real>
struct StateNow {
  Real x, y, z, vx, vy, vz, fault;
};

// The steady drift that the Earth's shape causes.
template <class Real>
TELLURION_INLINE OrbitNow<Real> drifted(const NearEarthTerms<Real>& terms, Utc time) {
  constexpr double kCenturyMinutes = 36'525 * 1440;
  const Real asked = (time.time_since_epoch().count() - terms.epoch) * (1. / 60);
  const auto inReach = sizeOf(asked) <= kCenturyMinutes;
  const Real t = inReach ? asked : Real{};
  return {.minutes = t,
          .elements = {terms.start.eccentricity, terms.start.inclination,
                       terms.start.node + t * (terms.nodeRate + t * terms.nodeDrag),
                       terms.start.perigee + t * terms.perigeeRate,
                       terms.start.anomaly + t * terms.anomalyRate},
          .inclination = {terms.sinInclination, terms.cosInclination},
          .semiMajorAxis = terms.semiMajorAxis,
          .fault = Real{},
          .spent = inReach ? Real{} : filled<Real>(static_cast<int>(OrbitFault::kTooFar))};
}

// Drag varies round the orbit, being greatest at the perigee. Only near the Earth.
template <class Real>
TELLURION_INLINE void addDragWaves(OrbitNow<Real>& orbit, const NearEarthTerms<Real>& terms) {
  MeanElements<Real>& now = orbit.elements;
  const Real nearness = 1 + terms.eta * sinCos(now.anomaly).cos;
  const Real shift = terms.perigeeDrag * orbit.minutes +
                     terms.anomalyDrag * (nearness * nearness * nearness - terms.densityAtEpoch);
  now.anomaly += shift;
  now.perigee -= shift;
  now.eccentricity -= terms.eccentricityWave * (sinCos(now.anomaly).sin - terms.sinAnomalyAtEpoch);
}

template <class Real>
TELLURION_INLINE void addSteadyDrag(OrbitNow<Real>& orbit, const NearEarthTerms<Real>& terms) {
  const Real t = orbit.minutes, t2 = t * t;
  const auto& [c1, d2, d3, d4] = terms.shrinking;
  const Real odd = t * (c1 + t2 * d3), even = t2 * (d2 + t2 * d4);
  const Real rootOfSize = 1 - odd - even;
  orbit.semiMajorAxis *= rootOfSize * rootOfSize;

  MeanElements<Real>& now = orbit.elements;
  const auto& gain = terms.gaining;
  now.anomaly += terms.meanMotion * t2 * (gain[0] + t * (gain[1] + t * (gain[2] + t * gain[3])));
  now.eccentricity -= terms.eccentricityDrag * t;
  orbit.require(now.eccentricity < 1 && now.eccentricity >= -0.001, OrbitFault::kMeanEccentricity);
  now.eccentricity = now.eccentricity < 1e-6 ? filled<Real>(1e-6) : now.eccentricity;

  // The series' size only grows with time, in either direction, so what is spent stays so. A
  // perigee under the ground lasts no longer than a turn.
  const auto spent = sizeOf(odd) + even > terms.mostShrinking ||
                     (orbit.semiMajorAxis * (1 - now.eccentricity) < 1 &&
                      sizeOf(t) * terms.meanMotion > wgs72::kTurn);
  orbit.spent = spent ? filled<Real>(static_cast<int>(OrbitFault::kSpent)) : orbit.spent;
}

template <class Real>
TELLURION_INLINE void addScaled(MeanElements<Real>& sum, const MeanElements<Real>& part,
                                const Real& factor) {
  sum.eccentricity += factor * part.eccentricity;
  sum.inclination += factor * part.inclination;
  sum.node += factor * part.node;
  sum.perigee += factor * part.perigee;
  sum.anomaly += factor * part.anomaly;
}

inline void addResonance(OrbitNow<double>& orbit, const Resonance& resonance,
                         Resonance::Step& step) {
  const auto [meanMotion, anomaly] =
      resonance.after(orbit.minutes, orbit.elements.node, orbit.elements.perigee, step);
  orbit.require(meanMotion > 0, OrbitFault::kMeanMotion);
  orbit.semiMajorAxis = wgs72::semiMajorAxis(meanMotion);
  orbit.elements.anomaly = anomaly;
}

template <class Real>
TELLURION_INLINE void addThirdBodyWaves(OrbitNow<Real>& orbit, const DeepSpaceTerms<Real>& terms) {
  MeanElements<Real> change{};
  for (const ThirdBodyTerms<Real>& body : terms.bodies) {
    const Real mean = body.anomaly + body.meanMotion * orbit.minutes;
    const SinCos<Real> f = sinCos<Real>(mean + 2 * body.eccentricity * sinCos(mean).sin);
    addScaled<Real>(change, body.withF2, 0.5 * f.sin * f.sin - 0.25);
    addScaled<Real>(change, body.withF3, -0.5 * f.sin * f.cos);
    change.anomaly += body.anomalyWithSine * f.sin;
    change.perigee += body.perigeeWithSine * f.sin;
  }
  MeanElements<Real>& now = orbit.elements;
  now.eccentricity += change.eccentricity;
  now.inclination += change.inclination;
  now.anomaly += change.anomaly;
  orbit.require(now.eccentricity >= 0 && now.eccentricity <= 1, OrbitFault::kPerturbedEccentricity);
  const SinCos<Real> i = orbit.inclination = sinCos(now.inclination);

  Real nodeChange = change.node / i.sin;
  // Near the equator Lyddane moves the orbit's pole instead, which needs no division by the sine.
  if (const auto flat = now.inclination < 0.2; anyOf(flat)) {
    const Real turn = eachLane([](double y, double x) { return std::atan2(y, x); }, change.node,
                               i.sin + change.inclination * i.cos);
    const Real node =
        eachLane([](double angle) { return std::fmod(angle, wgs72::kTurn); }, now.node);
    nodeChange = flat ? turn : nodeChange;
    change.perigee -= flat ? change.inclination * node * i.sin : Real{};
  }
  now.node += nodeChange;
  now.perigee += change.perigee - i.cos * nodeChange;
}

// Kepler's equation for E + ω, given M + ω and the eccentricity's parts along and across the line
// of nodes. Newton's steps are kept short, or they would go astray on a long orbit.
template <class Real>
TELLURION_INLINE SinCos<Real> solveKepler(const Real& mean, const Real& along, const Real& across) {
  constexpr double kLongest = 0.95, kCloseEnough = 1e-7;
  Real angle = mean, step{};
  SinCos<Real> now{};
  for (int round = 0; round < 10; ++round) {
    now = sinCos(angle);
    step = (mean - angle - across * now.cos + along * now.sin) /
           (1 - along * now.cos - across * now.sin);
    step = step > kLongest    ? filled<Real>(kLongest)
           : step < -kLongest ? filled<Real>(-kLongest)
                              : step;
    const auto far = sizeOf(step) > kCloseEnough;
    if (!anyOf(far)) break;
    angle += far ? step : Real{};
  }
  return {now.sin + step * now.cos, now.cos - step * now.sin};
}

// Adds the periodic effects of the Earth's shape: the long ones of J3, and the short ones of J2.
template <class Real>
TELLURION_INLINE StateNow<Real> stateOf(OrbitNow<Real>& orbit) {
  using wgs72::kJ2;
  const MeanElements<Real>& now = orbit.elements;
  const Real a = orbit.semiMajorAxis, e = now.eccentricity;
  const Real sinI = orbit.inclination.sin, cosI = orbit.inclination.cos, cos2I = cosI * cosI;

  const SinCos<Real> perigee = sinCos(now.perigee);
  const Real pear = -0.5 * wgs72::kJ3 / kJ2 * sinI / (a * (1 - e * e));
  const Real along = e * perigee.cos, across = e * perigee.sin + pear;
  const Real notRetrograde = 1 + cosI > 1.5e-12 ? 1 + cosI : filled<Real>(1.5e-12);
  const SinCos<Real> eccentric = solveKepler<Real>(
      now.anomaly + now.perigee + 0.5 * pear * along * (3 + 5 * cosI) / notRetrograde, along,
      across);

  const Real eCosE = along * eccentric.cos + across * eccentric.sin;
  const Real eSinE = along * eccentric.sin - across * eccentric.cos;
  const Real beta2 = 1 - along * along - across * across, beta = rootOf(beta2);
  const Real p = a * beta2;
  orbit.require(p >= 0, OrbitFault::kSemiLatusRectum);
  const Real aOverR = 1 / (1 - eCosE), lag = eSinE / (1 + beta);
  const SinCos<Real> latitude{aOverR * (eccentric.sin - across - along * lag),
                              aOverR * (eccentric.cos - along + across * lag)};

  const SinCos<Real> twice = latitude.doubled();
  const Real overP = 1 / p, byP = 0.5 * kJ2 * overP, byP2 = byP * overP;
  const Real polar = 3 * cos2I - 1, sin2I = 1 - cos2I;
  const Real radius =
      a * (1 - eCosE) * (1 - 1.5 * byP2 * beta * polar) + 0.5 * byP * sin2I * twice.cos;
  orbit.require(radius >= 1, OrbitFault::kUnderground);
  const SinCos<Real> u = latitude + sinCos<Real>(-0.25 * byP2 * (7 * cos2I - 1) * twice.sin);
  const SinCos<Real> node = sinCos<Real>(now.node + 1.5 * byP2 * cosI * twice.sin);
  const SinCos<Real> i = sinCos<Real>(now.inclination + 1.5 * byP2 * cosI * sinI * twice.cos);

  const Real overRootA = 1 / rootOf(a), wobble = byP * overRootA * overRootA;
  const Real speed = wgs72::kKe * wgs72::kRadiusMetres / 60 * overRootA;
  const Real outward = speed * (aOverR * eSinE - wobble * sin2I * twice.sin);
  const Real onward = speed * (aOverR * beta + wobble * (sin2I * twice.cos + 1.5 * polar));

  const Real topX = -node.sin * i.cos, topY = node.cos * i.cos;  // A quarter turn past the node.
  const Real outX = topX * u.sin + node.cos * u.cos, onX = topX * u.cos - node.cos * u.sin;
  const Real outY = topY * u.sin + node.sin * u.cos, onY = topY * u.cos - node.sin * u.sin;
  const Real outZ = i.sin * u.sin, onZ = i.sin * u.cos;
  const Real metres = radius * wgs72::kRadiusMetres;
  return {metres * outX,
          metres * outY,
          metres * outZ,
          outward * outX + onward * onX,
          outward * outY + onward * onY,
          outward * outZ + onward * onZ,
          orbit.fault != 0 ? orbit.fault : orbit.spent};
}

template <class Real>
TELLURION_INLINE OrbitNow<Real> nearEarthOrbit(const NearEarthTerms<Real>& terms, Utc time) {
  OrbitNow<Real> orbit = drifted(terms, time);
  addDragWaves(orbit, terms);
  addSteadyDrag(orbit, terms);
  return orbit;
}

// `resonate(orbit)` calls addResonance for those that have one.
template <class Real, class Resonate>
TELLURION_INLINE OrbitNow<Real> deepSpaceOrbit(const NearEarthTerms<Real>& near,
                                               const DeepSpaceTerms<Real>& deep, Utc time,
                                               const Resonate& resonate) {
  OrbitNow<Real> orbit = drifted(near, time);
  addScaled(orbit.elements, deep.rates, orbit.minutes);
  resonate(orbit);
  addSteadyDrag(orbit, near);
  addThirdBodyWaves(orbit, deep);
  return orbit;
}

}  // namespace tellurion::astro
