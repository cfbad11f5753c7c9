#include "astro/solar_system.h"

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include <cmath>
#include <map>

#include "astro/brightness.h"
#include "astro/earth_sky.h"
#include "astro/kepler_path.h"
#include "astro/sighting.h"
#include "astro/spin.h"
#include "astro/test_horizons.h"
#include "astro/theories.h"
#include "testing/support.h"

namespace tellurion::astro {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class BuiltInBodies : public testing::Test {
 protected:
  const CelestialBody& body(std::string_view name) const { return *valueOf(system->find(name)); }
  State<Icrf> fromParent(const CelestialBody& one, Tt time) const {
    return valueOf(system->stateOf(one, *system->parentOf(one), time));
  }
  double degreesOff(std::string_view name, Tt time, const glm::dvec3& direction) const {
    return phaseAngle(fromParent(body(name), time).position, {direction}).degrees;
  }
  static Utc noonOf(int year, int month, int day) {
    return std::chrono::sys_days(std::chrono::year(year) / month / day) + std::chrono::hours(12);
  }

  std::shared_ptr<const SolarSystem> system = valueOf(SolarSystem::builtIn());
};

TEST_F(BuiltInBodies, FollowTheirParentsAndHaveTheirMaps) {
  EXPECT_GE(system->bodies().size(), 60U);
  EXPECT_EQ(system->bodies().front().name, "Sun");
  for (const CelestialBody& one : system->bodies().subspan(1)) {
    EXPECT_LT(system->parentOf(one), &one) << one.name;
    EXPECT_EQ(system->starOf(one).name, "Sun");
    EXPECT_FALSE(one.seed) << one.name;
    EXPECT_TRUE(one.map.empty() || std::filesystem::exists(one.map)) << one.map;
  }
  EXPECT_EQ(body("EARTH").ellipsoid, kWgs84);
  EXPECT_EQ(body("501").name, "Io");
  EXPECT_THAT(errorOf(system->find("Ganimede")).message,
              AllOf(HasSubstr("'Ganimede'"), HasSubstr("Ganymede")));
}

TEST_F(BuiltInBodies, MatchHorizonsFrom1970To2040) {
  SKIP_WITHOUT_TEST_DATA();
  std::map<std::string, std::pair<std::string, double>> tables{
      {"Moon", {"Moon_geocentric.txt", 30}},
      {"Io", {"Io_jovicentric.txt", 2 * 3600}},
      {"Ganymede", {"Ganymede_jovicentric.txt", 2 * 3600}}};
  for (const std::string name :
       {"Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune", "Pluto"}) {
    tables[name] = {"heliocentric/" + name + ".txt", 120};
  }
  for (const auto& [name, table] : tables) {
    double arcseconds = 0;
    double share = 0;
    int rows = 0;
    for (const auto& [time, position] : horizonsTable(table.first)) {
      if (time < startOfYear(1970) || time > startOfYear(2040)) continue;
      arcseconds = std::max(arcseconds, 3600 * degreesOff(name, time, position));
      const double distance = glm::length(fromParent(body(name), time).position.xyz);
      share = std::max(share, std::abs(distance / glm::length(position) - 1));
      ++rows;
    }
    EXPECT_GT(rows, 500) << name;
    EXPECT_LT(arcseconds, table.second) << name;
    EXPECT_LT(share, 0.003) << name;
    fmt::print("{:9} {:8.2f}″ in direction, {:.1e} of the distance\n", name, arcseconds, share);
  }
}

// From DE421, in kilometres.
TEST_F(BuiltInBodies, PlanetsAreWhereJplPutsThem) {
  const Tt time{8455.5};
  const std::map<std::string, glm::dvec3> known{{"Mercury", {15223596, -57854503, -32483744}},
                                                {"Venus", {72220863, 74985320, 29171114}},
                                                {"Earth", {-135038228, 55704875, 24148356}},
                                                {"Moon", {299660.4, 216607.3, 95695.2}},
                                                {"Mars", {-98563787, 200625472, 94682019}},
                                                {"Jupiter", {707285079, 207933944, 71909641}},
                                                {"Saturn", {1241392100, -706154840, -345121774}},
                                                {"Uranus", {1975975070, 2005874300, 850554340}},
                                                {"Neptune", {4454448980, -342674557, -251157788}},
                                                {"Pluto", {2443465630, -4113427990, -2019507670}}};
  for (const auto& [name, position] : known) {
    const double arcseconds = name == "Earth" ? 0.1 : name == "Moon" ? 30 : 120;
    EXPECT_LT(glm::distance(fromParent(body(name), time).position.xyz / 1000.0, position),
              glm::length(position) * Degrees(arcseconds / 3600).radians())
        << name;
  }
}

// Directions from the Bureau des Longitudes' theories, as PyEphem gives them.
TEST_F(BuiltInBodies, MoonsAreWhereOtherTheoriesPutThem) {
  const std::vector<std::tuple<std::string, double, glm::dvec3>> known{
      {"Phobos", 8455.49442, {-0.8184, 0.1583, 0.5524}},
      {"Deimos", 8455.49442, {-0.8331, -0.5357, 0.1378}},
      {"Io", 8455.46770, {-0.9899, 0.1340, 0.0472}},
      {"Europa", 8455.46770, {-0.7163, -0.6228, -0.3147}},
      {"Ganymede", 8455.46770, {-0.9322, 0.3316, 0.1447}},
      {"Callisto", 8455.46770, {0.6694, -0.6758, -0.3087}},
      {"Mimas", 8455.43841, {-0.1643, -0.9805, 0.1082}},
      {"Enceladus", 8455.43841, {-0.0667, -0.9946, 0.0793}},
      {"Tethys", 8455.43841, {0.7097, -0.7045, -0.0026}},
      {"Dione", 8455.43841, {-0.0577, 0.9960, -0.0682}},
      {"Rhea", 8455.43841, {0.2188, 0.9715, -0.0910}},
      {"Titan", 8455.43841, {-0.5932, -0.7980, 0.1064}},
      {"Iapetus", 8455.43841, {0.3066, 0.9451, 0.1127}},
      {"Miranda", 8455.38535, {-0.6663, 0.2937, -0.6855}},
      {"Ariel", 8455.38535, {0.6305, -0.3386, 0.6984}},
      {"Umbriel", 8455.38535, {-0.9753, 0.2203, 0.0126}},
      {"Titania", 8455.38535, {-0.9762, 0.2066, 0.0657}},
      {"Oberon", 8455.38535, {-0.9769, 0.1954, 0.0869}}};
  for (const auto& [name, days, direction] : known) {
    EXPECT_LT(degreesOff(name, {days}, direction), 2) << name;
  }
}

TEST_F(BuiltInBodies, IoEuropaAndGanymedeKeepLaplacesResonance) {
  const glm::dmat3 equator = icrfFromPlane(body("Jupiter").spin.pole);
  for (int year = 1970; year <= 2040; year += 7) {
    const auto meanLongitude = [&](std::string_view name) {
      const CelestialBody& moon = body(name);
      const glm::dvec3 inwards =
          KeplerPath(moon.orbit.value(), 0).lockedAt(startOfYear(year)).matrix[0] * equator;
      return std::atan2(inwards.y, inwards.x) / kRadiansPerDegree;
    };
    const double angle =
        meanLongitude("Io") - 3 * meanLongitude("Europa") + 2 * meanLongitude("Ganymede");
    EXPECT_NEAR(std::remainder(angle - 180, 360), 0, 0.2) << year;
  }
}

TEST_F(BuiltInBodies, EachMoonHasThePeriodThatItsParentGivesIt) {
  for (const CelestialBody& moon : system->bodies()) {
    if (moon.kind != CelestialBody::Kind::kMoon || !moon.orbit) continue;
    KeplerOrbit plain = *moon.orbit;
    plain.periodDays.reset();
    const double gm =
        system->parentOf(moon)->gm + (plain.roundBarycentre ? body("Charon").gm : moon.gm);
    // Titan holds Hyperion in a resonance, and Charon shortens the periods of those outside it.
    const double slack = moon.name == "Hyperion" || plain.roundBarycentre ? 0.025 : 0.005;
    EXPECT_NEAR(system->periodDaysOf(moon) / KeplerPath(plain, gm).periodDays(), 1, slack)
        << moon.name;
  }
  EXPECT_NEAR(system->periodDaysOf(body("Moon")), 27.3216, 1e-3);
  for (const CelestialBody& planet : system->bodies()) {
    if (planet.kind != CelestialBody::Kind::kPlanet) continue;
    EXPECT_LT(degreesOff(planet.name, {system->periodDaysOf(planet)},
                         fromParent(planet, {}).position.xyz),
              0.5)
        << planet.name;
  }
}

// Orbits and spins have separate sources, so this checks both.
TEST_F(BuiltInBodies, LockedMoonsFaceTheirParents) {
  int locked = 0;
  for (const CelestialBody& moon : system->bodies().subspan(1)) {
    const double turns = std::abs(moon.spin.degreesPerDay) * system->periodDaysOf(moon) / 360;
    if (!moon.spin.locked && std::abs(turns - 1) > 0.01) continue;
    ++locked;
    for (int year = 1970; year <= 2040; year += 5) {
      const Utc time = noonOf(year, 3, 1);
      const Vector<Icrf> meridian = system->orientationOf(moon, time) * Vector<Fixed>{{1, 0, 0}};
      EXPECT_LT(degreesOff(moon.name, ttOf(time), -meridian.xyz), 15) << moon.name << year;
    }
  }
  EXPECT_GT(locked, 30);
}

// Example 53.a of Meeus's Astronomical Algorithms, with the physical libration.
TEST_F(BuiltInBodies, TheMoonLibratesAsObserved) {
  const Utc time = noonOf(1992, 4, 12) - std::chrono::seconds(43'200 + 58);
  const Vector<Fixed> earth = system->orientationOf(body("Moon"), time).inverse() *
                              (fromParent(body("Moon"), ttOf(time)).position * -1);
  const LatLon below = placeWithNormal(glm::normalize(earth.xyz));
  EXPECT_NEAR(below.lon.degrees, -1.23, 0.015);
  // He counts from the axes of inertia, which lie 79″ from those of the maps.
  EXPECT_NEAR(below.lat.degrees, 4.20 - 79.0 / 3600, 0.015);
  EXPECT_EQ(system->orientationOf(body("Earth"), time).inverse().matrix,
            earthSkyAt(time).ecefFromIcrf);
}

TEST_F(BuiltInBodies, PlutoGoesRoundItsBarycentreWithCharon) {
  const Tt time{5000};
  const Vector<Icrf> centre = KeplerPath(body("Pluto").orbit.value(), 0).stateAt(time).position;
  const Vector<Icrf> offset = centre - fromParent(body("Pluto"), time).position;
  EXPECT_NEAR(glm::length(offset.xyz), 2127e3, 10e3);
  EXPECT_LT(degreesOff("Charon", time, offset.xyz), 1e-3);
  EXPECT_NEAR(glm::length((fromParent(body("Nix"), time).position - offset).xyz), 48694e3, 1);
}

TEST_F(BuiltInBodies, VelocitiesAreTheRatesOfThePositionsAcrossMidnightToo) {
  for (const CelestialBody& one : system->bodies().subspan(1)) {
    const double seconds = 10;
    const State<Icrf> now = fromParent(one, {9000});
    const Vector<Icrf> moved = fromParent(one, {9000 + seconds / kDaySeconds}).position -
                               fromParent(one, {9000 - seconds / kDaySeconds}).position;
    // plan94's velocities leave out its perturbations.
    const double share = one.theory == CelestialBody::Theory::kPlanet ? 5e-3 : 2e-5;
    EXPECT_LT(glm::distance(moved.xyz / (2 * seconds), now.velocity.xyz),
              share * glm::length(now.velocity.xyz))
        << one.name;
  }
}

TEST_F(BuiltInBodies, NearBodiesKeepTheirDigitsFarFromTheSun) {
  const Tt time{9000.3};
  const auto states = system->statesFrom(body("Charon"), time);
  EXPECT_EQ(states[system->indexOf(body("Charon"))].position.xyz, glm::dvec3(0));
  EXPECT_NEAR(glm::length(states[system->indexOf(body("Pluto"))].position.xyz), 19596e3, 1e-7);
  for (const CelestialBody& one : system->bodies()) {
    const glm::dvec3 exact = valueOf(system->stateOf(one, body("Charon"), time)).position.xyz;
    EXPECT_LE(glm::distance(states[system->indexOf(one)].position.xyz, exact),
              1e-14 * glm::length(exact));
  }
}

TEST_F(BuiltInBodies, BeyondATheorysRangeTheyAreRefusedButStillDrawn) {
  EXPECT_THAT(errorOf(system->stateOf(body("Mars"), body("Sun"), startOfYear(3500))).message,
              AllOf(HasSubstr("Mars"), HasSubstr("3500-01-01"), HasSubstr("1000 to 2999")));
  EXPECT_THAT(errorOf(system->stateOf(body("Io"), body("Earth"), startOfYear(1700))).message,
              HasSubstr("Io"));
  const std::size_t mars = system->indexOf(body("Mars"));
  const auto marsAt = [&](double days) { return system->statesFrom(body("Sun"), {days})[mars]; };
  const double end = startOfYear(3000).days;
  EXPECT_LT(glm::distance(marsAt(end).position.xyz, marsAt(end + 1e-6).position.xyz), 3000);
  for (const double days : {-4e8, -4e6, 4e6, 4e8}) {
    EXPECT_NEAR(glm::length(marsAt(days).position.xyz) / kAuMetres, 1.52, 0.15);
    for (const State<Icrf>& state : system->statesFrom(body("Earth"), {days}))
      EXPECT_LT(glm::length(state.position.xyz), 1000 * kAuMetres);
    const Utc time{Utc::duration(days * kDaySeconds)};
    EXPECT_NEAR(glm::determinant(system->orientationOf(body("Earth"), time).matrix), 1, 1e-9);
  }
}

// From Skyfield with DE421. It knows UT1, which was 0.17 s behind.
TEST_F(BuiltInBodies, AppearWhereAndAsBrightAsSkyfieldSays) {
  struct Known {
    std::string name;
    double azimuth, elevation, rightAscension, declination, degrees;
    std::optional<double> magnitude;
  };
  const Observer observer{&body("Earth"), Geodetic{latLon(47.26, 11.36), EllipsoidHeight(600)}};
  const Utc time = noonOf(2020, 10, 13) + std::chrono::hours(10);
  for (const Known& known :
       std::vector<Known>{{"Sun", 336.85325, -48.86790, 199.15750, -8.09791, 0.0012, -26.75},
                          {"Moon", 22.81121, -28.52470, 163.67170, 11.58202, 0.005, {}},
                          {"Mercury", 304.47194, -50.12087, 217.87109, -18.41238, 0.003, 0.55},
                          {"Venus", 23.16846, -32.49407, 164.45572, 7.67620, 0.003, -4.02},
                          {"Mars", 156.26186, 45.88841, 20.35252, 5.33615, 0.02, -2.69},
                          {"Jupiter", 243.08758, -6.08496, 290.22966, -22.57782, 0.03, -2.26},
                          {"Saturn", 238.83621, -1.01340, 297.24742, -21.40650, 0.03, 0.53},
                          {"Uranus", 129.36407, 47.09136, 36.87228, 14.08154, 0.03, 5.70},
                          {"Neptune", 197.52701, 35.77936, 349.79889, -5.60107, 0.01, 7.70}}) {
    SCOPED_TRACE(known.name);
    const Sighting seen = valueOf(sightingOf(*system, body(known.name), observer, time));
    EXPECT_NEAR(seen.horizon.value().azimuth.degrees, known.azimuth, known.degrees);
    EXPECT_NEAR(seen.horizon.value().elevation.degrees, known.elevation, known.degrees);
    const Pole direction = directionOf(seen.astrometric);
    EXPECT_NEAR(direction.rightAscension.degrees, known.rightAscension, known.degrees);
    EXPECT_NEAR(direction.declination.degrees, known.declination, known.degrees);
    if (!known.magnitude) continue;
    EXPECT_NEAR(
        apparentMagnitude(body(known.name), body("Sun"), seen.toStar, seen.astrometric * -1),
        *known.magnitude, 0.2);
  }
}

TEST_F(BuiltInBodies, FadeWithTheirPhaseAndNeverVanishIntoNonsense) {
  for (const CelestialBody& one : system->bodies()) {
    EXPECT_NEAR(phaseFunction(one, Degrees(0)), 1, 1e-9) << one.name;
    for (int phase = 10; phase <= 180; ++phase) {
      EXPECT_THAT(phaseFunction(one, Degrees(phase)), AllOf(testing::Ge(0), testing::Lt(1)))
          << one.name << phase;
    }
  }
  const Vector<Icrf> sunwards{{1, 0, 0}};
  EXPECT_NEAR(
      apparentMagnitude(body("Moon"), body("Sun"), sunwards * kAuMetres, sunwards * 384.4e6), -12.7,
      0.1);
}

}  // namespace
}  // namespace tellurion::astro
