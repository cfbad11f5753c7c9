#include "worlds/star_system.h"

#include <algorithm>

#include "astro/spin.h"
#include "base/text.h"
#include "worlds/invented_body.h"
#include "worlds/names.h"

namespace tellurion::worlds {
namespace {

using astro::CelestialBody;

constexpr double kLightYearMetres = 9.4607304725808e15;

Degrees anyAngle(Dice& dice) {
  return Degrees(dice.between(0, 360));
}

astro::Pole tilted(const astro::Pole& pole, double degrees, Dice& dice) {
  const LatLon axis = placeWithNormal(astro::icrfFromPlane(pole) *
                                      upAt(latLon(90 - degrees, dice.between(-180, 180))));
  return {Degrees(axis.lon.degrees), Degrees(axis.lat.degrees)};
}

astro::KeplerOrbit orbitIn(const astro::Pole& plane, double metres, double mostEccentricity,
                           Dice& dice) {
  return {.plane = plane,
          .semiMajorMetres = metres,
          .eccentricity = dice.between(0, mostEccentricity),
          .inclination = Degrees(dice.between(0, 50 * mostEccentricity)),
          .node = anyAngle(dice),
          .periapsis = anyAngle(dice),
          .meanAnomaly = anyAngle(dice)};
}

// Of the radii of two neighbours' orbits. Gladman ("Dynamics of systems of two close planets",
// 1993) showed that a pair is safe beyond 3.5 mutual Hill radii, and longer rows need more.
double spacingOf(const CelestialBody& a, const CelestialBody& b, const CelestialBody& parent,
                 Dice& dice) {
  const double half = 0.51 * kLeastHillSpacing * std::cbrt((a.gm + b.gm) / (3 * parent.gm));
  return std::max((1 + half) / (1 - half), dice.between(1.45, 1.9));
}

// `warmth` is the distance at which the Sun would shine as brightly, in AU.
WorldKind kindAt(double warmth, Dice& dice) {
  if (warmth < 0.5) return dice.chance(0.5) ? WorldKind::kVolcanic : WorldKind::kBarren;
  if (warmth < 0.75) return dice.chance(0.7) ? WorldKind::kDesert : WorldKind::kVolcanic;
  if (warmth < 1.5) return WorldKind::kOcean;
  if (warmth < 2.7) return dice.chance(0.6) ? WorldKind::kDesert : WorldKind::kIce;
  return warmth < 8 || dice.chance(0.6) ? WorldKind::kGas : WorldKind::kIce;
}

class Builder {
 public:
  Builder(std::uint64_t seed, std::uint64_t purpose)
      : dice_(seed, purpose), star_(inventStar(dice_)) {
    plane_ = tilted({}, dice_.between(0, 180), dice_);
    star_.parent = "Sun";
    star_.orbit = orbitIn(tilted({}, dice_.between(0, 180), dice_),
                          dice_.between(30, 90) * kLightYearMetres, 0, dice_);
    star_.spin.pole = plane_;
    star_.name = add(star_).name;
  }

  Dice& dice() { return dice_; }
  const CelestialBody& star() const { return star_; }
  std::vector<CelestialBody> bodies() && { return std::move(bodies_); }

  CelestialBody addPlanet(CelestialBody planet, double warmth) {
    planet.parent = star_.name;
    const double metres = warmth * std::sqrt(star_.solarLuminosities) * astro::kAuMetres;
    planet.orbit = orbitIn(plane_, metres, 0.03, dice_);
    planet.spin.pole = tilted(plane_, dice_.between(planet.rings.empty() ? 2 : 15, 26), dice_);
    planet.spin.meridian = anyAngle(dice_);
    return add(std::move(planet));
  }

  void addMoons(const CelestialBody& planet, double metres, double warmth) {
    const double radius = planet.ellipsoid.equatorialRadius;
    const double farthest =
        0.9 * kMoonsShareOfHill * metres * std::cbrt(planet.gm / (3 * star_.gm));
    const std::size_t count = planet.solid ? dice_.below(3) : 2 + dice_.below(4);
    std::optional<CelestialBody> inner;
    double distance = 0;
    for (std::size_t i = 0; i < count; ++i) {
      // A giant's tides melt its nearest moon.
      const WorldKind kind = !planet.solid && i == 0 && dice_.chance(0.6) ? WorldKind::kVolcanic
                             : warmth > 2.7 && dice_.chance(0.65)         ? WorldKind::kIce
                                                                          : WorldKind::kBarren;
      const double size = planet.solid ? dice_.between(0.07, 0.2) : dice_.between(0.012, 0.036);
      CelestialBody moon = inventWorld(kind, 1e3 * std::round(size * radius / 1e3), dice_);
      distance = inner ? distance * spacingOf(*inner, moon, planet, dice_)
                       : std::max(rocheLimit(planet, densityOf(moon)), 2.5 * radius) *
                             (planet.solid ? dice_.between(3, 8) : dice_.between(1.6, 2.6));
      if (distance > farthest) return;
      moon.kind = CelestialBody::Kind::kMoon;
      moon.parent = planet.name;
      moon.orbit = orbitIn(planet.spin.pole, distance, 0.01, dice_);
      moon.spin = {.pole = planet.spin.pole, .locked = true};
      inner = add(std::move(moon));
    }
  }

 private:
  const CelestialBody& add(CelestialBody body) {
    do {
      body.name = inventName(dice_);
    } while (std::ranges::count(bodies_, body.name, &CelestialBody::name) > 0);
    return bodies_.emplace_back(std::move(body));
  }

  Dice dice_;
  CelestialBody star_;
  astro::Pole plane_;
  std::vector<CelestialBody> bodies_;
};

}  // namespace

std::uint64_t seedOf(std::string_view text) {
  if (const auto number = numberIn<std::uint64_t>(text)) return *number;
  std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a.
  for (const char letter : lowerCase(trimmed(text))) {
    hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
  }
  return hash;
}

std::vector<CelestialBody> inventPlanet(std::uint64_t seed, const PlanetWishes& wishes) {
  const WorldKind kind = wishes.kind.value_or(WorldKind::kTemperate);
  Builder builder(seed, 1000 + static_cast<std::uint64_t>(kind));
  Dice dice(seed, 3);
  const double radius = inventRadius(kind, dice);
  CelestialBody planet = inventWorld(kind, wishes.radiusMetres.value_or(radius), dice);
  planet.seed = seed;
  planet.seaCover = wishes.seaCover;
  constexpr std::array<double, kKindNames.size()> kWarmths{1, 1, 0.9, 2, 1, 0.7, 3};
  builder.addPlanet(std::move(planet), kWarmths[static_cast<std::size_t>(kind)]);
  return std::move(builder).bodies();
}

std::vector<CelestialBody> inventSystem(std::uint64_t seed) {
  Builder builder(seed, 4);
  Dice& dice = builder.dice();
  struct Planned {
    CelestialBody body;
    double warmth;
  };
  const auto invent = [&](WorldKind kind) {
    return inventWorld(kind, inventRadius(kind, dice), dice);
  };
  // From the temperate one inwards, and then outwards. A kind is chosen before the masses settle
  // the distance.
  std::vector<Planned> planets{{invent(WorldKind::kTemperate), dice.between(0.95, 1.05)}};
  for (std::size_t left = 1 + dice.below(3); left > 0; --left) {
    const Planned& outer = planets.front();
    CelestialBody body = invent(kindAt(outer.warmth / 1.65, dice));
    const double warmth = outer.warmth / spacingOf(body, outer.body, builder.star(), dice);
    planets.insert(planets.begin(), {std::move(body), warmth});
  }
  for (std::size_t left = 3 + dice.below(3); left > 0; --left) {
    const Planned& inner = planets.back();
    CelestialBody body = invent(kindAt(inner.warmth * dice.between(1.45, 1.9), dice));
    const double warmth = inner.warmth * spacingOf(inner.body, body, builder.star(), dice);
    planets.push_back({std::move(body), warmth});
  }
  for (const Planned& planned : planets) {
    const CelestialBody planet = builder.addPlanet(planned.body, planned.warmth);
    builder.addMoons(planet, planet.orbit.value_or(astro::KeplerOrbit()).semiMajorMetres,
                     planned.warmth);
  }
  return std::move(builder).bodies();
}

const CelestialBody& mostEarthLike(std::span<const CelestialBody> bodies) {
  return *std::ranges::min_element(bodies, {}, [](const CelestialBody& body) {
    return std::pair(body.kind != CelestialBody::Kind::kPlanet,
                     kindOf(body) != WorldKind::kTemperate);
  });
}

}  // namespace tellurion::worlds
