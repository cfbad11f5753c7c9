#include "astro/solar_system.h"

#include "testing/support.h"

namespace tellurion::astro {
namespace {

TEST(SolarSystem, HasItsBodiesInTheOrderOfTheirParents) {
  const auto system = valueOf(SolarSystem::builtIn());
  EXPECT_GE(system->bodies().size(), 60U);
  EXPECT_EQ(system->bodies().front().name, "Sun");
  for (const CelestialBody& body : system->bodies().subspan(1)) {
    EXPECT_LT(system->parentOf(body), &body) << body.name;
  }
  EXPECT_EQ(valueOf(system->find("EARTH"))->ellipsoid, kWgs84);
}

}  // namespace
}  // namespace tellurion::astro
