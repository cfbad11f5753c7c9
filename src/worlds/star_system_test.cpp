#include "worlds/star_system.h"

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include <numbers>
#include <set>

#include "astro/solar_system.h"
#include "testing/support.h"

namespace tellurion::worlds {
namespace {

using astro::CelestialBody;

std::vector<const CelestialBody*> childrenOf(const CelestialBody& parent,
                                             std::span<const CelestialBody> bodies) {
  std::vector<const CelestialBody*> children;
  for (const CelestialBody& body : bodies) {
    if (body.parent == parent.name) children.push_back(&body);
  }
  return children;
}

astro::KeplerOrbit orbitOf(const CelestialBody& body) {
  return body.orbit.value_or(astro::KeplerOrbit());
}

TEST(StarSystem, SeedsAreNumbersOrWords) {
  EXPECT_EQ(seedOf("42"), 42);
  EXPECT_EQ(seedOf("a"), 0xAF63DC4C8601EC8C);  // FNV-1a's published value.
  EXPECT_EQ(seedOf("Arrakis"), seedOf("arrakis"));
}

TEST(StarSystem, OrbitsAreSpacedAndMoonsAreHeld) {
  const auto real = valueOf(astro::SolarSystem::builtIn());
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    const std::vector<CelestialBody> bodies = inventSystem(seed);
    const CelestialBody& star = bodies[0];
    EXPECT_THAT(childrenOf(star, bodies).size(), testing::AllOf(testing::Ge(5), testing::Le(9)));
    const CelestialBody& home = mostEarthLike(bodies);
    EXPECT_EQ(home.terrain, "temperate");
    EXPECT_NEAR(
        star.solarLuminosities / std::pow(orbitOf(home).semiMajorMetres / astro::kAuMetres, 2), 1,
        0.12);
    std::set<std::string> names;
    for (const CelestialBody& parent : bodies) {
      EXPECT_TRUE(names.insert(parent.name).second);
      if (seed < 50) {
        EXPECT_FALSE(real->find(parent.name).has_value());
      }
      const CelestialBody* inner = nullptr;
      for (const CelestialBody* body : childrenOf(parent, bodies)) {
        const double a = orbitOf(*body).semiMajorMetres, e = orbitOf(*body).eccentricity;
        if (inner != nullptr) {
          const double b = orbitOf(*inner).semiMajorMetres;
          EXPECT_GE((a - b) / ((a + b) / 2 * std::cbrt((body->gm + inner->gm) / (3 * parent.gm))),
                    10);
        }
        inner = body;
        if (&parent == &star) continue;
        EXPECT_GT(a * (1 - e),
                  2.44 * body->ellipsoid.equatorialRadius * std::cbrt(parent.gm / body->gm));
        EXPECT_LT(a * (1 + e),
                  0.25 * orbitOf(parent).semiMajorMetres * std::cbrt(parent.gm / (3 * star.gm)));
        EXPECT_GT(a * (1 - e), parent.rings.empty() ? 0 : parent.rings.back().metres);
      }
    }
  }
}

struct Mass {
  double gm;
  glm::dvec3 position, velocity;
};

// Leapfrog, with every pull. The first mass is the parent, and the second the nearest to it.
void expectOrbitsKept(std::vector<Mass> masses, int turns) {
  const auto axisOf = [&](const Mass& mass) {
    const glm::dvec3 velocity = mass.velocity - masses[0].velocity;
    return 1 / (2 / glm::distance(mass.position, masses[0].position) -
                glm::dot(velocity, velocity) / (masses[0].gm + mass.gm));
  };
  std::vector<double> axes;
  for (std::size_t i = 1; i < masses.size(); ++i) axes.push_back(axisOf(masses[i]));
  constexpr int kSteps = 100;
  const double step =
      2 * std::numbers::pi * std::sqrt(std::pow(axes[0], 3) / masses[0].gm) / kSteps;
  for (int done = 0; done < turns * kSteps; ++done) {
    for (Mass& mass : masses) mass.position += mass.velocity * (step / 2);
    for (std::size_t i = 0; i < masses.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const glm::dvec3 apart = masses[j].position - masses[i].position;
        const double square = glm::dot(apart, apart);
        const glm::dvec3 pull = apart * (step / (square * std::sqrt(square)));
        masses[i].velocity += pull * masses[j].gm;
        masses[j].velocity -= pull * masses[i].gm;
      }
    }
    for (Mass& mass : masses) mass.position += mass.velocity * (step / 2);
  }
  for (std::size_t i = 1; i < masses.size(); ++i)
    EXPECT_NEAR(axisOf(masses[i]) / axes[i - 1], 1, 0.05);
}

TEST(StarSystem, OrbitsLastWhenEveryPullIsIntegrated) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    const std::vector<CelestialBody> bodies = inventSystem(seed);
    const auto system = valueOf(valueOf(astro::SolarSystem::builtIn())->with({"test", bodies}));
    for (const CelestialBody& parent : bodies) {
      std::vector<Mass> masses{{parent.gm, {}, {}}};
      for (const CelestialBody* body : childrenOf(parent, bodies)) {
        const auto state = valueOf(system->stateOf(*body, parent, {9000}));
        masses.push_back({body->gm, state.position.xyz, state.velocity.xyz});
        const double cubed = std::pow(orbitOf(*body).semiMajorMetres, 3);
        EXPECT_NEAR(system->periodDaysOf(*body) * 86400 / std::sqrt(cubed / (parent.gm + body->gm)),
                    2 * std::numbers::pi, 1e-6);
      }
      if (masses.size() > 2) expectOrbitsKept(masses, &parent == bodies.data() ? 3000 : 500);
    }
  }
}

TEST(StarSystem, APlanetIsAsWishedAndHasItsOwnStar) {
  const auto bodies = inventPlanet(3, {WorldKind::kDesert, 3000e3, 0.1});
  const auto system = valueOf(valueOf(astro::SolarSystem::builtIn())->with({"test", bodies}));
  const CelestialBody& planet = mostEarthLike(bodies);
  EXPECT_EQ(kindOf(planet), WorldKind::kDesert);
  EXPECT_EQ(planet.ellipsoid.equatorialRadius, 3000e3);
  EXPECT_EQ(planet.seaCover, 0.1);
  EXPECT_EQ(system->starOf(planet).name, bodies[0].name);
}

}  // namespace
}  // namespace tellurion::worlds
