// The part of terms.h that concerns the Earth's shape and its air.
#include <algorithm>
#include <cmath>

#include "astro/satellites/terms.h"
#include "astro/satellites/wgs72.h"

namespace tellurion::astro {
namespace {

using namespace wgs72;  // NOLINT(google-build-using-namespace)
using Terms = NearEarthTerms<double>;

constexpr double kKilometre = 1000 / kRadiusMetres;

// Catalogues give Kozai's mean motion, and the theory is Brouwer's.
double brouwerMeanMotion(double kozai, double eccentricity, double cosInclination) {
  const double betaSquared = 1 - eccentricity * eccentricity;
  const double oblateness = 0.75 * kJ2 * (3 * cosInclination * cosInclination - 1) /
                            (betaSquared * std::sqrt(betaSquared));
  const double a1 = semiMajorAxis(kozai);
  const double delta = oblateness / (a1 * a1);
  const double a0 = a1 * (1 - delta * (1. / 3 + delta * (1 + 134. / 81 * delta)));
  return kozai / (1 + oblateness / (a0 * a0));
}

// Returns the node's rate to first order.
double addGravity(Terms& terms) {
  const double e = terms.start.eccentricity, n = terms.meanMotion;
  const double theta = terms.cosInclination, theta2 = theta * theta, theta4 = theta2 * theta2;
  const double beta = std::sqrt(1 - e * e);
  const double p = terms.semiMajorAxis * (1 - e * e), p2 = p * p;
  const double byJ2 = 1.5 * kJ2 * n / p2;
  const double byJ2Squared = 0.5 * byJ2 * kJ2 / p2;
  const double byJ4 = -15. / 32 * kJ4 * n / (p2 * p2);
  terms.anomalyRate = n + 0.5 * byJ2 * beta * (3 * theta2 - 1) +
                      byJ2Squared / 16 * beta * (13 - 78 * theta2 + 137 * theta4);
  terms.perigeeRate = -0.5 * byJ2 * (1 - 5 * theta2) +
                      byJ2Squared / 16 * (7 - 114 * theta2 + 395 * theta4) +
                      byJ4 * (3 - 36 * theta2 + 49 * theta4);
  terms.nodeRate =
      theta * (-byJ2 + 0.5 * byJ2Squared * (4 - 19 * theta2) + 2 * byJ4 * (3 - 7 * theta2));
  return -byJ2 * theta;
}

// The air's density falls as ((q - s) / (r - s))⁴, where s is lowered for a low perigee.
void addDrag(Terms& terms, double bStar, double firstOrderNodeRate) {
  const double a = terms.semiMajorAxis, e = terms.start.eccentricity, n = terms.meanMotion;
  const double perigeeKm = (a * (1 - e) - 1) / kKilometre;
  const double s = 1 + std::clamp(perigeeKm - 78, 20.0, 78.0) * kKilometre;
  const double q = 1 + 120 * kKilometre;

  const double xi = 1 / (a - s), eta = a * e * xi, eta2 = eta * eta, eEta = e * eta;
  const double psi2 = std::abs(1 - eta2), beta2 = 1 - e * e;
  const double theta2 = terms.cosInclination * terms.cosInclination;
  const double ratio = (q - s) * xi, density = ratio * ratio * ratio * ratio;
  const double averaged = density / (psi2 * psi2 * psi2 * std::sqrt(psi2));

  const double c1 = bStar * averaged * n *
                    (a * (1 + 1.5 * eta2 + eEta * (4 + eta2)) +
                     0.375 * kJ2 * xi / psi2 * (3 * theta2 - 1) * (8 + 3 * eta2 * (8 + eta2)));
  const double c4 = 2 * n * averaged * a * beta2 *
                    (eta * (2 + 0.5 * eta2) + e * (0.5 + 2 * eta2) -
                     kJ2 * xi / (a * psi2) *
                         (3 * (1 - 3 * theta2) * (1 - 2 * eEta + eta2 * (1.5 - 0.5 * eEta)) +
                          0.75 * (1 - theta2) * (2 * eta2 - eEta * (1 + eta2)) *
                              std::cos(2 * terms.start.perigee)));
  terms.shrinking = {c1};
  terms.gaining = {1.5 * c1};
  terms.mostShrinking = 1 - 1 / std::sqrt(a);
  terms.nodeDrag = 3.5 * beta2 * firstOrderNodeRate * c1;
  terms.eccentricityDrag = bStar * c4;
  if (perigeeKm < 220 || isDeepSpace(terms)) return;

  const double c1Squared = c1 * c1;
  const double d2 = 4 * a * xi * c1Squared;
  const double d3 = d2 * xi * c1 / 3 * (17 * a + s);
  const double d4 = d2 * xi * xi * c1Squared / 6 * a * (221 * a + 31 * s);
  terms.shrinking = {c1, d2, d3, d4};
  terms.gaining = {
      1.5 * c1, d2 + 2 * c1Squared, 0.25 * (3 * d3 + c1 * (12 * d2 + 10 * c1Squared)),
      0.2 * (3 * d4 + 12 * c1 * d3 + 6 * d2 * d2 + 15 * c1Squared * (2 * d2 + c1Squared))};
  const double c5 = 2 * averaged * a * beta2 * (1 + 2.75 * (eta2 + eEta) + eEta * eta2);
  terms.eccentricityWave = bStar * c5;
  terms.sinAnomalyAtEpoch = std::sin(terms.start.anomaly);
  // A circle has no perigee to move.
  if (e <= 1e-4) return;

  const double c3 = -2 * density * xi * (kJ3 / kJ2) * n * terms.sinInclination / e;
  terms.perigeeDrag = bStar * c3 * std::cos(terms.start.perigee);
  terms.anomalyDrag = -2. / 3 * density * bStar / eEta;
  terms.eta = eta;
  const double nearness = 1 + eta * std::cos(terms.start.anomaly);
  terms.densityAtEpoch = nearness * nearness * nearness;
}

}  // namespace

Terms nearEarthTermsOf(const Elements& elements) {
  Terms terms{
      .epoch = elements.epoch.time_since_epoch().count(),
      .start = {elements.eccentricity, elements.inclination.radians(), elements.node.radians(),
                elements.perigee.radians(), elements.meanAnomaly.radians()}};
  terms.sinInclination = std::sin(terms.start.inclination);
  terms.cosInclination = std::cos(terms.start.inclination);
  terms.meanMotion = brouwerMeanMotion(perMinute(elements.revolutionsPerDay), elements.eccentricity,
                                       terms.cosInclination);
  terms.semiMajorAxis = semiMajorAxis(terms.meanMotion);
  addDrag(terms, elements.drag, addGravity(terms));
  return terms;
}

bool isDeepSpace(const Terms& near) {
  return kTurn / near.meanMotion >= 225;
}

}  // namespace tellurion::astro
