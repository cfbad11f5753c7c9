#include "astro/bodies_file.h"

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include "astro/solar_system.h"
#include "astro/spin.h"
#include "testing/support.h"

namespace tellurion::astro {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Result<std::shared_ptr<const SolarSystem>> systemWith(std::string_view text) {
  const auto known = valueOf(SolarSystem::builtIn());
  return parseBodies(text, "plans/my.bodies", known->bodies())
      .and_then([&](std::vector<CelestialBody> bodies) {
        return known->with({"my.bodies", std::move(bodies), {}});
      });
}

TEST(BodiesFile, ANewMoonTakesItsPeriodAndPlaneFromItsParent) {
  const auto system = valueOf(systemWith(
      "\xEF\xBB\xBF# A relay\r\n[ Relay ]\r\n\tParent = mars \r\nRADIUS_KM=1\r\nplane = Equator\r\n"
      "semi_major_km = 20428  # Stationary\r\ncolour = #ffffff\r\nmap = \"maps/a b.png\"\r\n"
      "locked = yes"));
  const CelestialBody& relay = *valueOf(system->find("relay"));
  const CelestialBody& mars = *system->parentOf(relay);
  EXPECT_EQ(relay.parent, "Mars");
  EXPECT_EQ(relay.kind, CelestialBody::Kind::kMoon);
  EXPECT_EQ(relay.map, "plans/maps/a b.png");
  EXPECT_NEAR(relay.tint.b, 1, 1e-6);
  EXPECT_NEAR(system->periodDaysOf(relay) * 24, 24.623, 0.001);

  const Utc time{Utc::duration(1.7e9)};
  const glm::dvec3 up =
      glm::normalize(valueOf(system->stateOf(relay, mars, ttOf(time))).position.xyz);
  EXPECT_NEAR(glm::dot(up, icrfFromPlane(mars.spin.pole)[2]), 0, 1e-12);
  EXPECT_NEAR(glm::dot(up, system->orientationOf(relay, time).matrix[0]), -1, 1e-12);
}

// Example 33.b of Meeus's Astronomical Algorithms, on 1990 October 6.
TEST(BodiesFile, PlacesEnckesComet) {
  const auto system = valueOf(systemWith(
      "[Encke]\nradius_km = 2.4\nepoch_jd = 2448193.04502\nsemi_major_au = 2.2091404\n"
      "eccentricity = 0.8502196\ninclination = 11.94524\nnode = 334.75006\nperiapsis = 186.23352"));
  const State<Icrf> state =
      valueOf(system->stateOf(system->bodies().back(), system->bodies()[0], {2448170.5 - kJ2000}));
  EXPECT_LT(glm::distance(state.position.xyz / kAuMetres, {0.2508066, 0.4849175, 0.3573373}), 2e-6);
}

TEST(BodiesFile, AKnownBodyChangesOnlyInWhatIsStated) {
  const auto system = valueOf(systemWith(
      "[saturn]\nring = 70000 1 0.4\nring = 80000 2\nair = no\n[Io]\nsemi_major_km = 1070400"));
  const CelestialBody& saturn = *valueOf(system->find("Saturn"));
  EXPECT_EQ(saturn.name, "Saturn");
  EXPECT_EQ(saturn.ellipsoid.equatorialRadius, 60268e3);
  ASSERT_EQ(saturn.rings.size(), 2U);
  EXPECT_EQ(saturn.rings[1].albedo, glm::dvec3(0.4));
  EXPECT_FALSE(saturn.atmosphere);
  EXPECT_NEAR(system->periodDaysOf(*valueOf(system->find("Io"))), 7.155, 0.002);
  EXPECT_EQ(system->bodies().size(), valueOf(SolarSystem::builtIn())->bodies().size());
}

TEST(BodiesFile, AMoonMayComeBeforeItsParent) {
  const auto system = valueOf(
      systemWith("[B]\nparent = A\nradius_km = 1\nsemi_major_km = 384400\n"
                 "[A]\nkind = planet\nradius_km = 6000\nmass_kg = 6.046e24\nsemi_major_au = 4"));
  EXPECT_EQ(system->bodies().back().name, "B");
  EXPECT_NEAR(system->periodDaysOf(system->bodies().back()), 27.28, 0.01);
  EXPECT_NEAR(system->periodDaysOf(*valueOf(system->find("A"))), 8 * 365.257, 0.02);
}

TEST(BodiesFile, FaultsNameTheFileAndTheCause) {
  const std::string sound = "[A]\nradius_km = 1\nsemi_major_au = 2\n";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "describes no body"},
           {"radius_km = 1", "line 1: 'radius_km = 1' is not understood"},
           {std::string("\xFF\xFE[\0", 4), "UTF-8"},
           {sound + "excentricity = 0",
            "line 4: there is no key 'excentricity'. The nearest are ecc"},
           {sound + "eccentricity = 1.2", "line 4: eccentricity is '1.2'"},
           {sound + "albedo = 0,3", "must be a number"},
           {sound + "radius_km = 2", "given twice"},
           {sound + "[a]", "described twice"},
           {sound + "ring = 9 1\nring = 8 1", "line 5"},
           {sound + "parent = Jupter", "'Jupter'. The nearest name is Jupiter"},
           {sound + "parent = A", "circle"},
           {sound + "parent = Elara", "A has no period"},
           {sound + "theory = plan94", "A cannot follow that theory"},
           {"[A]\nradius_km = 1,5", "the equatorial radius"},
           {"[A]\nsemi_major_au = 2", "line 1: A has no size"},
           {"[A]\nradius_km = 1", "A has no orbit"},
           {"[Mars]\ninclination = 3", "Mars has an orbit of no size"},
           {"[Sun]\nparent = Earth", "circle"}}) {
    EXPECT_THAT(errorOf(systemWith(text)).message, AllOf(HasSubstr("my.bodies"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace tellurion::astro
