// The part of terms.h that concerns the Sun and the Moon.
#include <cmath>

#include "astro/satellites/lanes.h"
#include "astro/satellites/terms.h"
#include "astro/satellites/wgs72.h"

namespace tellurion::astro {
namespace {

using Angle = SinCos<double>;

constexpr Angle kObliquity{0.39785416, 0.91744867};

// Its orbit round the Earth, against the equator.
struct ThirdBody {
  double pull, meanMotion, eccentricity, anomaly;
  Angle inclination, perigee, node;
};

// `day` counts from noon on 31 December 1899.
ThirdBody sunOn(double day) {
  return {.pull = 2.9864797e-6,
          .meanMotion = 1.19459e-5,
          .eccentricity = 0.01675,
          .anomaly = 6.2565837 + 0.017201977 * day,
          .inclination = kObliquity,
          .perigee = {-0.98088458, 0.1945905},
          .node = {0, 1}};
}

ThirdBody moonOn(double day) {
  const double nodeOnEcliptic = 4.5236020 - 9.2422029e-4 * day;
  const Angle onEcliptic = sinCos(nodeOnEcliptic);
  const double cosI = 0.91375164 - 0.03568096 * onEcliptic.cos, sinI = std::sqrt(1 - cosI * cosI);
  const double sinNode = 0.089683511 * onEcliptic.sin / sinI;
  const double cosNode = std::sqrt(1 - sinNode * sinNode);
  const double perigeeLongitude = 5.8351514 + 0.0019443680 * day;
  const double betweenNodes =
      std::atan2(kObliquity.sin * onEcliptic.sin / sinI,
                 cosNode * onEcliptic.cos + kObliquity.cos * sinNode * onEcliptic.sin);
  return {.pull = 4.7968065e-7,
          .meanMotion = 1.5835218e-4,
          .eccentricity = 0.05490,
          .anomaly = 4.7199672 + 0.22997150 * day - perigeeLongitude,
          .inclination = {sinI, cosI},
          .perigee = sinCos(perigeeLongitude + betweenNodes - nodeOnEcliptic),
          .node = {sinNode, cosNode}};
}

// Adds the body's steady effect to `rates`, and returns its periodic one.
ThirdBodyTerms<double> pullOf(const ThirdBody& body, const NearEarthTerms<double>& near,
                              MeanElements<double>& rates) {
  const Angle g = body.perigee, i = body.inclination, w = sinCos(near.start.perigee);
  const Angle h = sinCos(near.start.node) + Angle{-body.node.sin, body.node.cos};
  const double sinI = near.sinInclination, cosI = near.cosInclination;

  // The body's perigee and the direction across it, from the satellite's node and then its perigee.
  const double a1 = g.cos * h.cos + g.sin * i.cos * h.sin;
  const double a3 = -g.sin * h.cos + g.cos * i.cos * h.sin;
  const double a7 = -g.cos * h.sin + g.sin * i.cos * h.cos, a8 = g.sin * i.sin;
  const double a9 = g.sin * h.sin + g.cos * i.cos * h.cos, a10 = g.cos * i.sin;
  const double a2 = cosI * a7 + sinI * a8, a4 = cosI * a9 + sinI * a10;
  const double a5 = -sinI * a7 + cosI * a8, a6 = -sinI * a9 + cosI * a10;
  const double x1 = a1 * w.cos + a2 * w.sin, x2 = a3 * w.cos + a4 * w.sin;
  const double x3 = -a1 * w.sin + a2 * w.cos, x4 = -a3 * w.sin + a4 * w.cos;
  const double x5 = a5 * w.sin, x6 = a6 * w.sin, x7 = a5 * w.cos, x8 = a6 * w.cos;

  // The disturbing function, averaged over the satellite's orbit.
  const double e = near.start.eccentricity, e2 = e * e, beta = std::sqrt(1 - e2);
  const double z31 = 12 * x1 * x1 - 3 * x3 * x3;
  const double z32 = 24 * x1 * x2 - 6 * x3 * x4;
  const double z33 = 12 * x2 * x2 - 3 * x4 * x4;
  const double z1 = 6 * (a1 * a1 + a2 * a2) + (1 + e2) * z31;
  const double z2 = 12 * (a1 * a3 + a2 * a4) + (1 + e2) * z32;
  const double z3 = 6 * (a3 * a3 + a4 * a4) + (1 + e2) * z33;
  const double z11 = -6 * a1 * a5 - e2 * (24 * x1 * x7 + 6 * x3 * x5);
  const double z12 =
      -6 * (a1 * a6 + a3 * a5) - e2 * (24 * (x2 * x7 + x1 * x8) + 6 * (x3 * x6 + x4 * x5));
  const double z13 = -6 * a3 * a6 - e2 * (24 * x2 * x8 + 6 * x4 * x6);
  const double z21 = 6 * a2 * a5 + e2 * (24 * x1 * x5 - 6 * x3 * x7);
  const double z22 =
      6 * (a4 * a5 + a2 * a6) + e2 * (24 * (x2 * x5 + x1 * x6) - 6 * (x4 * x7 + x3 * x8));
  const double z23 = 6 * a4 * a6 + e2 * (24 * x2 * x6 - 6 * x4 * x8);
  const double s3 = body.pull / near.meanMotion;
  const double s2 = -0.5 * s3 / beta, s4 = s3 * beta, s1 = -15 * e * s4;

  // Within 3° of the equator the node's rate, which divides by the sine, is left out.
  constexpr double kFlat = 5.2359877e-2;
  const bool flat =
      near.start.inclination < kFlat || near.start.inclination > std::numbers::pi - kFlat;
  const double n = body.meanMotion, nodeRate = flat ? 0 : -n * s2 * (z21 + z23) / sinI;
  rates.eccentricity += n * s1 * (x1 * x3 + x2 * x4);
  rates.inclination += n * s2 * (z11 + z13);
  rates.node += nodeRate;
  rates.perigee += n * s4 * (z31 + z33 - 6) - cosI * nodeRate;
  rates.anomaly -= n * s3 * (z1 + z3 - 14 - 6 * e2);

  return {.anomaly = std::fmod(body.anomaly, wgs72::kTurn),
          .meanMotion = n,
          .eccentricity = body.eccentricity,
          .withF2 = {.eccentricity = 2 * s1 * (x2 * x3 + x1 * x4),
                     .inclination = 2 * s2 * z12,
                     .node = -2 * s2 * z22,
                     .perigee = 2 * s4 * z32,
                     .anomaly = -2 * s3 * z2},
          .withF3 = {.eccentricity = 2 * s1 * (x2 * x4 - x1 * x3),
                     .inclination = 2 * s2 * (z13 - z11),
                     .node = -2 * s2 * (z23 - z21),
                     .perigee = 2 * s4 * (z33 - z31),
                     .anomaly = -2 * s3 * (z3 - z1)},
          .anomalyWithSine = 2 * s3 * (21 + 9 * e2) * body.eccentricity,
          .perigeeWithSine = -18 * s4 * body.eccentricity};
}

}  // namespace

DeepSpace deepSpaceOf(const NearEarthTerms<double>& near) {
  constexpr double kDayOfUnixEpoch = 25'567.5;
  const double day = kDayOfUnixEpoch + near.epoch / 86'400;
  DeepSpace deep{};
  deep.terms.bodies = {pullOf(sunOn(day), near, deep.terms.rates),
                       pullOf(moonOn(day), near, deep.terms.rates)};
  deep.resonance = resonanceOf(near, deep.terms.rates);
  return deep;
}

}  // namespace tellurion::astro
