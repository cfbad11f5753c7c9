#include "astro/brightness.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>
#include <optional>

#include "astro/spin.h"

namespace tellurion::astro {
namespace {

constexpr int kMercury = 199, kVenus = 299, kMoon = 301, kEarth = 399, kMars = 499, kJupiter = 599,
              kSaturn = 699;

double polynomial(double x, std::initializer_list<double> fromTheLowest) {
  double sum = 0;
  double power = 1;
  for (const double coefficient : fromTheLowest) {
    sum += coefficient * power;
    power *= x;
  }
  return sum;
}

// The magnitudes lost at a phase of `a` degrees. The planets' are from Mallama and Hilton,
// "Computing apparent planetary magnitudes for The Astronomical Almanac", 2018; the Moon's is
// Allen's.
std::optional<double> measuredDimming(int naifId, double a) {
  switch (naifId) {
    case kMercury:
      return polynomial(a,
                        {0, 6.3280e-2, -1.6336e-3, 3.3644e-5, -3.4265e-7, 1.6893e-9, -3.0334e-12});
    case kVenus:
      return a < 163.7 ? polynomial(a, {0, -1.044e-3, 3.687e-4, -2.814e-6, 8.938e-9})
                       : polynomial(a, {240.44228, -2.81914, 8.39034e-3});
    case kEarth:
      return polynomial(a, {0, -1.060e-3, 2.054e-4});
    case kMoon:
      return polynomial(a, {0, 0.026, 0, 0, 4e-9});
    case kMars:
      return a < 50 ? polynomial(a, {0, 2.267e-2, -1.302e-4})
                    : polynomial(a, {1.234, -0.02573, 3.445e-4});
    case kJupiter:
      return a < 12 ? polynomial(a, {0, -3.7e-4, 6.16e-4})
                    : -0.033 - 2.5 * std::log10(polynomial(
                                         a / 180, {1, -1.507, -0.363, -0.062, 2.809, -1.876}));
    case kSaturn:
      return polynomial(a, {0, 2.446e-4, 2.672e-4, -1.505e-6, 4.767e-9});
    default:
      return std::nullopt;
  }
}

double lambertSphere(double phase) {
  return (std::sin(phase) + (std::numbers::pi - phase) * std::cos(phase)) / std::numbers::pi;
}

// Bowell's H-G law. Bright ground scatters many times, which flattens its curve.
double bareGround(double phase, double albedo) {
  const double slope = std::clamp(0.08 + 0.75 * albedo, 0.1, 0.7);
  const double tangent = std::tan(phase / 2);
  return (1 - slope) * std::exp(-3.33 * std::pow(tangent, 0.63)) +
         slope * std::exp(-1.87 * std::pow(tangent, 1.22));
}

// Their light as an area times an albedo, for the face that is lit. Saturn's globe and rings
// together come within 0.2 magnitudes of what is seen from the Earth.
double ringsLight(const CelestialBody& body, const Vector<Icrf>& toStar,
                  const Vector<Icrf>& toObserver, Degrees phase) {
  if (body.rings.empty()) return 0;
  const glm::dvec3 north = icrfFromPlane(body.spin.pole)[2];
  const double lit = glm::dot(north, glm::normalize(toStar.xyz));
  const double seen = glm::dot(north, glm::normalize(toObserver.xyz));
  if (lit * seen <= 0) return 0;
  const double slant = 1 / std::abs(lit) + 1 / std::abs(seen);
  double light = 0;
  for (std::size_t i = 1; i < body.rings.size(); ++i) {
    const RingRadius& inner = body.rings[i - 1];
    const RingRadius& outer = body.rings[i];
    light += (outer.metres * outer.metres - inner.metres * inner.metres) *
             (inner.albedo.g + outer.albedo.g) / 2 *
             -std::expm1(-slant * (inner.opticalDepth + outer.opticalDepth) / 2);
  }
  return light * 2 / slant * bareGround(phase.radians(), 0.5);
}

}  // namespace

Degrees phaseAngle(const Vector<Icrf>& toStar, const Vector<Icrf>& toObserver) {
  return Degrees::fromRadians(std::atan2(glm::length(glm::cross(toStar.xyz, toObserver.xyz)),
                                         glm::dot(toStar.xyz, toObserver.xyz)));
}

double phaseFunction(const CelestialBody& body, Degrees phase) {
  if (const auto dimming = measuredDimming(body.naifId.value_or(0), phase.degrees)) {
    return std::pow(10, -0.4 * *dimming);
  }
  const bool veiled = !body.solid || body.atmosphere;
  return veiled ? std::max(lambertSphere(phase.radians()), 0.0)
                : bareGround(phase.radians(), body.geometricAlbedo);
}

double apparentMagnitude(const CelestialBody& body, const CelestialBody& star,
                         const Vector<Icrf>& toStar, const Vector<Icrf>& toObserver) {
  const auto squared = [](const Vector<Icrf>& v) { return std::max(glm::dot(v.xyz, v.xyz), 1.0); };
  double light = kAuMetres * kAuMetres / squared(toObserver);
  if (body.kind == CelestialBody::Kind::kStar) {
    light *= body.solarLuminosities;
  } else {
    const Degrees phase = phaseAngle(toStar, toObserver);
    const double globe = body.geometricAlbedo * body.ellipsoid.equatorialRadius *
                         body.ellipsoid.polarRadius() * phaseFunction(body, phase);
    light *= star.solarLuminosities * (globe + ringsLight(body, toStar, toObserver, phase)) /
             squared(toStar);
  }
  return kSunMagnitude - 2.5 * std::log10(std::max(light, 1e-50));
}

}  // namespace tellurion::astro
