#include "astro/satellites/sgp4.h"

#include <glm/geometric.hpp>

#include <fstream>
#include <random>
#include <sstream>

#include "astro/satellites/catalogue.h"
#include "astro/satellites/condition.h"
#include "astro/satellites/lanes.h"
#include "astro/satellites/teme.h"
#include "astro/satellites/test_satellites.h"
#include "astro/satellites/tle.h"
#include "geo/ellipsoid.h"
#include "testing/support.h"

namespace tellurion::astro {
namespace {

using Minutes = std::chrono::duration<double, std::ratio<60>>;
using std::chrono::days;

// Some of its lines were edited without their checksums, so those are cut off.
std::vector<Satellite> verificationSet() {
  std::ifstream file(testData("reference/sgp4/SGP4-VER.TLE"));
  std::string text;
  for (std::string line; std::getline(file, line);) text += line.substr(0, 68) + "\n";
  return satellitesInTle(text, [](int, const std::string& reason) { ADD_FAILURE() << reason; });
}

TEST(Sgp4, MatchesValladosVerificationSet) {
  SKIP_WITHOUT_TEST_DATA();
  const std::vector<Satellite> satellites = verificationSet();
  ASSERT_EQ(satellites.size(), 33);
  std::ifstream expected(testData("reference/sgp4/tcppver.out"));
  std::size_t next = 0, compared = 0;
  double worst = 0;
  for (std::string line; std::getline(expected, line);) {
    if (line.find("xx") != std::string::npos) {
      ASSERT_EQ(satellites.at(next++).elements.number, std::stoul(line));
      continue;
    }
    const Elements& elements = satellites.at(next - 1).elements;
    // It fails at once, and its one line repeats the state of the satellite before it.
    if (elements.number == 33334) continue;
    double minutes = 0;
    glm::dvec3 km, kmPerSecond;
    std::istringstream(line) >> minutes >> km.x >> km.y >> km.z >> kmPerSecond.x >> kmPerSecond.y >>
        kmPerSecond.z;
    const Propagated now = Sgp4(elements).at(elements.epoch + Minutes(minutes));
    SCOPED_TRACE(fmt::format("{} after {} minutes", elements.number, minutes));
    EXPECT_TRUE(now || now.fault == OrbitFault::kSpent);
    const double metres = glm::distance(now.state.position.xyz, km * 1000.0);
    EXPECT_LT(metres, 0.02);
    EXPECT_LT(glm::distance(now.state.velocity.xyz, kmPerSecond * 1000.0), 1e-4);
    worst = std::max(worst, metres);
    ++compared;
  }
  EXPECT_EQ(compared, 666);
  RecordProperty("worst_metres", fmt::format("{}", worst));
}

TEST(Sgp4, FailsWhereValladosVerificationSetDoes) {
  SKIP_WITHOUT_TEST_DATA();
  const std::vector<Satellite> satellites = verificationSet();
  const std::tuple<const char*, double, int> cases[] = {
      {"22312", 494.2028672, 1}, {"28350", 1560, 1}, {"28872", 55, 6},       {"29141", 440, 6},
      {"33333", 25, 4},          {"33334", 0, 3},    {"20413", 1'844'345, 6}};
  for (const auto& [number, minutes, code] : cases) {
    const Elements elements = valueOf(findSatellite(satellites, number, {}, "set")).elements;
    EXPECT_EQ(static_cast<int>(Sgp4(elements).at(elements.epoch + Minutes(minutes)).fault), code)
        << number;
  }
}

TEST(Sgp4, SineAndCosineAreThoseOfTheLibrary) {
  std::mt19937 random(3);
  for (int i = 0; i < 20'000; ++i) {
    const double angle = std::uniform_real_distribution(-1.0, 1.0)(random) * (i % 2 ? 7 : 4e6);
    ASSERT_NEAR(sinCos(angle).sin, std::sin(angle), 1e-13) << angle;
    ASSERT_NEAR(sinCos(angle).cos, std::cos(angle), 1e-13) << angle;
  }
}

TEST(Sgp4, ADecayedSatelliteStaysDown) {
  for (const double drag : {0.004, -0.004}) {
    Elements elements = lowOrbit();
    elements.drag = drag;
    elements.eccentricity = 1e-5;
    elements.inclination = Degrees(54.7);
    Sgp4 orbit(elements);
    int lastAloft = 0, firstDown = 0, unnoticed = 0;
    for (int day = 1; day <= 1000; ++day) {
      const Propagated now = orbit.at(elements.epoch + days(day));
      if (now) lastAloft = day;
      if (!now && firstDown == 0) firstDown = day;
      unnoticed += now.fault == OrbitFault::kSpent ? 1 : 0;
    }
    EXPECT_GT(lastAloft, 20);
    EXPECT_EQ(firstDown, lastAloft + 1);
    EXPECT_GT(unnoticed, 100) << "SGP4 itself should give no error on many of those days";
    EXPECT_EQ(conditionOf(elements, elements.epoch + days(1000)),
              drag > 0 ? Condition::kDecayed : Condition::kLost);
  }
}

TEST(Sgp4, SaysHowOldElementsAre) {
  Satellite satellite{"PROBE", "", lowOrbit()};
  satellite.elements.drag = 0.004;
  std::vector<std::string> warnings;
  const auto after = [&](int count) {
    return stateOf(satellite, satellite.elements.epoch + days(count),
                   [&](const std::string& text) { warnings.push_back(text); });
  };
  ASSERT_OK(after(13));
  EXPECT_TRUE(warnings.empty());
  ASSERT_OK(after(15));
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_TRUE(warnings[0].starts_with("The elements of PROBE (90001) are 15 days old"))
      << warnings[0];
  EXPECT_TRUE(
      errorOf(after(1000))
          .message.starts_with(
              "PROBE (90001) has decayed before that time, by elements that are 1000 days old"));
}

TEST(Sgp4, GivesUpAtOnceOnAnAbsurdTime) {
  for (const double seconds : {1e18, -1e18, HUGE_VAL, std::nan("")}) {
    EXPECT_EQ(Sgp4(geostationary()).at(Utc(std::chrono::duration<double>(seconds))).fault,
              OrbitFault::kTooFar);
  }
}

TEST(Catalogue, GivesTheSameBitsAsOneAtATimeInAnyOrderOfTimes) {
  const std::vector<Elements> all = madeUpCatalogue(1001);
  Catalogue catalogue(all);
  for (const double hours : {0.0, 100.5, 130.25, 7.0, -50.0, 9000.0}) {
    const Utc time = kTestEpoch + Minutes(60 * hours);
    const auto states = catalogue.statesAt(time);
    const auto places = catalogue.placesAt(time);
    ASSERT_EQ(states.size(), all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Propagated one = Sgp4(all[i]).at(time);
      ASSERT_EQ(states[i].fault, one.fault) << i;
      ASSERT_EQ(std::isnan(places[i].metres), !one) << i;
      if (!one) continue;
      ASSERT_EQ(states[i].state.position.xyz, one.state.position.xyz) << i << " " << hours;
      ASSERT_EQ(states[i].state.velocity.xyz, one.state.velocity.xyz) << i;
      const Ecef placed = kWgs84.pointWithNormal(places[i].up) + places[i].up * places[i].metres;
      ASSERT_LT(glm::distance(placed, (fixedFromTeme(time) * one.state.position).xyz), 0.5) << i;
    }
  }
  EXPECT_TRUE(Catalogue().statesAt(kTestEpoch).empty());
}

}  // namespace
}  // namespace tellurion::astro
