#include "worlds/invented_body.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

namespace tellurion::worlds {
namespace {

using astro::CelestialBody;

constexpr double kGravitation = 6.6743e-11;
constexpr double kSunGm = 1.32712440018e20, kSunRadius = 6.957e8;
constexpr double kIceDensity = 900;

double volumeOf(const Ellipsoid& figure) {
  return 4 * std::numbers::pi / 3 * figure.equatorialRadius * figure.equatorialRadius *
         figure.polarRadius();
}

glm::dvec3 tintOf(glm::dvec3 linear) {
  return linear / glm::dot(linear, {0.2126, 0.7152, 0.0722});
}

double inventDensity(WorldKind kind, double radiusMetres, Dice& dice) {
  if (kind == WorldKind::kGas) return dice.between(radiusMetres < 35e6 ? 1200 : 700, 1500);
  // Weight squeezes a larger body.
  const double squeezed = 1 + 0.72 * std::min(radiusMetres / 6371e3, 2.0);
  return dice.between(0.94, 1.06) * (kind == WorldKind::kIce ? 1500 : 3100) * squeezed;
}

std::optional<Atmosphere> inventAir(WorldKind kind, double radiusMetres, Dice& dice) {
  if (kind == WorldKind::kBarren || radiusMetres < 2400e3) return std::nullopt;
  Atmosphere air;
  if (kind == WorldKind::kTemperate || kind == WorldKind::kOcean) return air;
  air.ozone = {};
  air.rayleigh *= dice.between(0.25, 0.5);
  air.groundAlbedo = kind == WorldKind::kIce ? 0.6 : 0.25;
  if (kind == WorldKind::kGas) {
    air.topMetres = 350e3;
    air.rayleighScaleMetres = 28e3;
    air.rayleigh *= 0.3;
    air.mie = {};
  } else if (kind != WorldKind::kIce) {
    // Dust or ash, which scatters red best.
    air.mie = glm::dvec3(1.2e-5, 0.95e-5, 0.65e-5) * dice.between(0.7, 1.3);
    air.mieScaleMetres = 7000;
  }
  return air;
}

// Ice that could not gather into a moon, in bands with gaps between them.
std::vector<astro::RingRadius> inventRings(const CelestialBody& planet, Dice& dice) {
  constexpr int kSteps = 48;
  const double inner = planet.ellipsoid.equatorialRadius * dice.between(1.2, 1.45);
  const double outer = rocheLimit(planet, kIceDensity) * dice.between(0.8, 0.95);
  const glm::dvec3 albedo = glm::dvec3(0.6, 0.54, 0.45) * dice.between(0.7, 1);
  std::vector<astro::RingRadius> rings;
  double depth = 0.2;
  for (int i = 0; i <= kSteps; ++i) {
    depth = std::clamp(depth * dice.scaleBetween(0.6, 1.9), 0.1, 2.5);
    const bool gap = i == 0 || i == kSteps || dice.chance(0.08);
    rings.push_back({std::lerp(inner, outer, 1.0 * i / kSteps), gap ? 0 : depth,
                     albedo * dice.between(0.8, 1.1)});
  }
  return rings;
}

}  // namespace

CelestialBody inventStar(Dice& dice) {
  const double mass = dice.between(0.75, 1.2), warmer = mass - 1;
  return {.kind = CelestialBody::Kind::kStar,
          .ellipsoid = {kSunRadius * std::pow(mass, 0.8), 0},
          .gm = kSunGm * mass,
          .solid = false,
          .spin = {.degreesPerDay = 360 / dice.between(15, 35)},
          .tint = tintOf({1 - 0.4 * warmer, 1, 1 + 0.9 * warmer}),
          .solarLuminosities = std::pow(mass, 4)};
}

double inventRadius(WorldKind kind, Dice& dice) {
  // In the order of WorldKind, in kilometres.
  constexpr std::array<std::array<double, 2>, kKindNames.size()> kRadii{{{5600, 7000},
                                                                         {5600, 7800},
                                                                         {3200, 5600},
                                                                         {2400, 4400},
                                                                         {1400, 2800},
                                                                         {2600, 5000},
                                                                         {45e3, 72e3}}};
  const auto [least, most] = kRadii[static_cast<std::size_t>(kind)];
  const bool iceGiant = kind == WorldKind::kGas && dice.chance(0.35);
  return 1e3 * std::round(iceGiant ? dice.between(22e3, 30e3) : dice.between(least, most));
}

CelestialBody inventWorld(WorldKind kind, double radiusMetres, Dice& dice) {
  // How each kind looks as a point of light: its colour, and its albedo.
  constexpr std::array<glm::dvec4, kKindNames.size()> kLooks{{{0.8, 1, 1.3, 0.3},
                                                              {0.6, 1, 1.7, 0.25},
                                                              {1.6, 0.9, 0.5, 0.25},
                                                              {0.92, 1, 1.1, 0.65},
                                                              {1.05, 1, 0.95, 0.15},
                                                              {1.3, 0.95, 0.7, 0.08},
                                                              {1.2, 1, 0.75, 0.5}}};
  const glm::dvec4 look = kLooks[static_cast<std::size_t>(kind)];
  const bool gas = kind == WorldKind::kGas;
  CelestialBody body{
      .kind = CelestialBody::Kind::kPlanet,
      .ellipsoid = {radiusMetres, gas ? dice.between(0.02, 0.08) : 0},
      .solid = !gas,
      .geometricAlbedo = look.w,
      .tint = tintOf(gas && radiusMetres < 35e6 ? glm::dvec3(0.6, 1, 1.6) : glm::dvec3(look)),
      .seed = dice.next(),
      .terrain = std::string(nameOf(kind))};
  body.gm = kGravitation * volumeOf(body.ellipsoid) * inventDensity(kind, radiusMetres, dice);
  body.spin.degreesPerDay = 360 * 24 / (gas ? dice.between(9, 17) : dice.between(18, 34));
  body.atmosphere = inventAir(kind, radiusMetres, dice);
  if (gas && dice.chance(0.55)) body.rings = inventRings(body, dice);
  return body;
}

double densityOf(const CelestialBody& body) {
  return body.gm / kGravitation / volumeOf(body.ellipsoid);
}

double rocheLimit(const CelestialBody& planet, double moonDensity) {
  return 2.44 * planet.ellipsoid.equatorialRadius * std::cbrt(densityOf(planet) / moonDensity);
}

}  // namespace tellurion::worlds
