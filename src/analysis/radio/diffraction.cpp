// Coverage runs this for millions of cells, so the transcendental functions are those of single
// precision. That costs under 0.001 dB.
#include "analysis/radio/diffraction.h"

#include <numbers>

namespace tellurion {
namespace {

// The share of the first Fresnel zone from which a sphere loses nothing (25).
constexpr double kFreeZones = 0.552;
// The formulas divide by an antenna's height.
constexpr double kLowestAntennaMetres = 0.01;

// Of a ratio of amplitudes.
double decibelsOf(double ratio) {
  return 20 / std::numbers::ln10 * std::log(static_cast<float>(ratio));
}

double raised(double base, float power) {
  return std::pow(static_cast<float>(base), power);
}

// (29), without its factor of (a f)^(-1/3).
double admittanceOf(double permittivity, double siemensPerMetre, const Radio& radio) {
  const double conduction = 18e3 * siemensPerMetre / radio.megahertz;
  const double horizontal = 0.036 / std::sqrt(std::hypot(permittivity - 1, conduction));
  return radio.polarisation == Polarisation::kHorizontal
             ? horizontal
             : horizontal * std::hypot(permittivity, conduction);
}

// (33)
double distanceTerm(double x) {
  return x >= 1.6 ? 11 + decibelsOf(x) / 2 - 17.6 * x : -decibelsOf(x) - 5.6488 * raised(x, 1.425F);
}

// (34), and its floor of 2 + 20 log K.
double heightGain(double b, double admittance) {
  constexpr double kTwoDecibels = 1.2589254;
  const double floor = kTwoDecibels * admittance;
  if (b <= 2) return decibelsOf(std::max(b + 0.1 * b * b * b, floor));
  const double gain = 17.6 * std::sqrt(b - 1.1) - decibelsOf(b - 1.1) / 4 - 8;
  // It is above 0 here.
  return floor > 1 ? std::max(gain, decibelsOf(floor)) : gain;
}

// (24): how far along the path its ray passes nearest to the sphere, as a share.
double nearestShare(const SmoothPath& path) {
  const double sum = path.transmitter + path.receiver;
  const double c = (path.transmitter - path.receiver) / sum;
  const double m = path.metres * path.metres / (4 * path.earthRadius * sum);
  const double root = std::sqrt(3 * m / (m + 1));
  // cos(π/3 + acos(z)/3) is sin(asin(z)/3), which does not cancel on short paths.
  const auto z = static_cast<float>(std::clamp(1.5 * c * root / (m + 1), -1.0, 1.0));
  return std::clamp(0.5 + std::sin(std::asin(z) / 3) / root, 1e-6, 1 - 1e-6);
}

}  // namespace

// (12)
double knifeEdgeLoss(double nu) {
  if (nu <= -0.78) return 0;
  return 6.9 + decibelsOf(std::sqrt((nu - 0.1) * (nu - 0.1) + 1) + nu - 0.1);
}

// (87) to (91): the line of least squares, lowered by the highest obstruction, and no higher than
// the ground at either end.
SmoothPath smoothPathOf(const PathShape& shape) {
  const double inverse = 1 / std::max(shape.metres, kLowestAntennaMetres);
  const double mean = shape.sums.area * inverse;
  const double leaning = 6 * shape.sums.moment * inverse * inverse;
  double start = 4 * mean - leaning;
  double end = leaning - 2 * mean;
  if (const Obstruction& flat = shape.flat; flat.height > 0) {
    const double drop = flat.height / (flat.fromTransmitter + flat.fromReceiver);
    start -= drop * flat.fromTransmitter;
    end -= drop * flat.fromReceiver;
  }
  const auto above = [](const PathShape::End& one, double surface) {
    return std::max(one.antenna - std::min(surface, one.ground), kLowestAntennaMetres);
  };
  return {shape.metres, shape.earthRadius, above(shape.transmitter, start),
          above(shape.receiver, end), std::min(shape.sums.sea * inverse, 1.0)};
}

Diffraction::Diffraction(const Radio& radio)
    : wavelength_(radio.wavelengthMetres()),
      rootOfGigahertz_(std::cbrt(radio.megahertz / 1e3)),
      admittances_{admittanceOf(22, 0.003, radio) / rootOfGigahertz_,
                   admittanceOf(80, 5, radio) / rootOfGigahertz_} {}

// ITU-R P.525. It does not hold within a wavelength, where it is kept as at one.
double Diffraction::freeSpaceLoss(const PathShape& shape) const {
  const double rise = shape.receiver.antenna - shape.transmitter.antenna;
  const double waves = std::sqrt(shape.metres * shape.metres + rise * rise) / wavelength_;
  return decibelsOf(4 * std::numbers::pi * std::max(waves, 1.0));
}

// (13) to (21). On a blocked path the two horizon rays meet at a height h, and at distances d1 and
// d2 from the ends. Their slopes are h / d1 and h / d2, so their product is that edge's measure.
double Diffraction::bullingtonLoss(const Obstruction& obstruction, double metres) const {
  if (obstruction.edge == Obstruction::kNone) return 0;
  const double edge = obstruction.height > 0
                          ? obstruction.fromTransmitter * obstruction.fromReceiver
                          : obstruction.edge;
  const double loss =
      knifeEdgeLoss(std::copysign(std::sqrt(std::abs(edge) * 2 * metres / wavelength_), edge));
  if (loss == 0) return 0;
  return loss + (1 - std::exp(static_cast<float>(loss * (-1.0 / 6)))) * (10 + 0.02e-3 * metres);
}

// (28) to (36), in kilometres and gigahertz.
double Diffraction::firstTermLoss(const SmoothPath& path, double earthRadius) const {
  const double perRoot = raised(earthRadius * 1e-3, -1.0F / 3);
  const auto over = [&](double admittance) {
    const double k = admittance * perRoot;
    const double square = k * k;
    const double beta = (1 + square * (1.6 + 0.67 * square)) / (1 + square * (4.5 + 1.53 * square));
    const double x = 21.88e-3 * beta * rootOfGigahertz_ * perRoot * perRoot * path.metres;
    const double perMetre = 0.9575 * beta * beta * rootOfGigahertz_ * rootOfGigahertz_ * perRoot;
    return -distanceTerm(x) - heightGain(perMetre * path.transmitter, k) -
           heightGain(perMetre * path.receiver, k);
  };
  return (path.seaShare < 1 ? (1 - path.seaShare) * over(admittances_[0]) : 0) +
         (path.seaShare > 0 ? path.seaShare * over(admittances_[1]) : 0);
}

// (22) to (27). The Bullington loss is in the closed form of Attachment 4, which is what a profile
// of ever closer points tends to.
Diffraction::SphereLosses Diffraction::lossesOver(const SmoothPath& path) const {
  const double metres = path.metres;
  const double bulge = 0.5 / path.earthRadius;
  const double roots = std::sqrt(path.transmitter) + std::sqrt(path.receiver);
  const double grazingRadius = 0.5 * metres * metres / (roots * roots);
  Obstruction sphere;
  if (grazingRadius >= path.earthRadius) {
    const auto slopeFrom = [&](double own, double other) {
      return bulge * metres - 2 * std::sqrt(bulge * own) - (other - own) / metres;
    };
    sphere = {1, slopeFrom(path.transmitter, path.receiver),
              slopeFrom(path.receiver, path.transmitter), 0};
    return {firstTermLoss(path, path.earthRadius), bullingtonLoss(sphere, metres)};
  }
  const double share = nearestShare(path);
  const double before = share * metres;
  const double after = metres - before;
  const double clearance =
      path.transmitter + share * (path.receiver - path.transmitter) - bulge * before * after;
  const double needed = kFreeZones * std::sqrt(share * after * wavelength_);
  if (clearance > needed) return {0, 0};
  sphere.add(-clearance, before, after, 1 / (before * after));
  return {(1 - clearance / needed) * std::max(firstTermLoss(path, grazingRadius), 0.0),
          bullingtonLoss(sphere, metres)};
}

// (39)
double Diffraction::smoothEarthLoss(const SmoothPath& path) const {
  if (path.metres < wavelength_ || surelyClears(path)) return 0;
  const SphereLosses losses = lossesOver(path);
  return std::max(losses.spherical - losses.bullington, 0.0);
}

// At a share t of the way, the chord is at least 2 √(h1 h2 t (1 - t)) high. The bulge and the zone
// are at most these multiples of √(t (1 - t)).
bool Diffraction::surelyClears(const SmoothPath& path) const {
  return 2 * std::sqrt(path.transmitter * path.receiver) >
         path.metres * path.metres / (4 * path.earthRadius) +
             kFreeZones * std::sqrt(wavelength_ * path.metres);
}

}  // namespace tellurion
