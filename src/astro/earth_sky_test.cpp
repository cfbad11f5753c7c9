#include "astro/earth_sky.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "astro/test_horizons.h"
#include "geo/ellipsoid.h"
#include "testing/support.h"

namespace tellurion::astro {
namespace {

using namespace std::chrono;
using namespace std::chrono_literals;

double degreesBetween(const glm::dvec3& a, const glm::dvec3& b) {
  return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

double latitudeOf(const glm::dvec3& vector) {
  return glm::degrees(std::asin(glm::normalize(vector).z));
}

double longitudeOf(const glm::dvec3& vector) {
  return glm::degrees(std::atan2(vector.y, vector.x));
}

double secondsAhead(Utc time) {
  return (ttOf(time).days - ut1Of(time).days) * 86400;
}

// When Terrestrial Time reads this.
Utc atTt(Utc reading) {
  return reading - duration<double>(secondsAhead(reading));
}

TEST(TimeScales, CountLeapSeconds) {
  EXPECT_EQ(ut1Of(sys_days(2000y / 1 / 1) + 12h).days, 0);
  EXPECT_NEAR(secondsAhead(sys_days(1972y / 1 / 2)), 42.184, 1e-5);
  EXPECT_NEAR(secondsAhead(sys_days(2017y / 1 / 1) - 1s), 68.184, 1e-5);
  EXPECT_NEAR(secondsAhead(sys_days(2017y / 1 / 1) + 1s), 69.184, 1e-5);
  EXPECT_NEAR(secondsAhead(sys_days(1900y / 1 / 1)), 32.184, 1e-5);
}

// Meeus, Astronomical Algorithms, examples 25.b, 47.a and 53.a.
TEST(EarthSky, MatchesWorkedExamples) {
  const EarthSky october = earthSkyAt(atTt(sys_days(1992y / 10 / 13)));
  EXPECT_NEAR(latitudeOf(october.sun), -(7 + 47 / 60.0 + 1.74 / 3600), 1e-4);
  EXPECT_NEAR(glm::length(october.sun) / 149'597'870'700, 0.99760853, 1e-5);

  const EarthSky april = earthSkyAt(atTt(sys_days(1992y / 4 / 12)));
  EXPECT_NEAR(latitudeOf(april.moon), 13.768368, 5e-4);
  EXPECT_NEAR(glm::length(april.moon), 368'409'700, 1000);
  const glm::dvec3 earthFromMoon = -april.moon * april.ecefFromMoon;
  EXPECT_NEAR(longitudeOf(earthFromMoon), -1.23, 0.05);
  EXPECT_NEAR(latitudeOf(earthFromMoon), 4.20, 0.05);
}

TEST(EarthSky, TheSunCrossesTheEquatorAtTheEquinoxes) {
  // Within a minute, and the Sun's 1″ of ecliptic latitude. Without aberration it is 0.002° off.
  EXPECT_NEAR(latitudeOf(earthSkyAt(sys_days(2025y / 3 / 20) + 9h + 1min).sun), 0, 5e-4);
  EXPECT_NEAR(latitudeOf(earthSkyAt(sys_days(2000y / 3 / 20) + 7h + 35min).sun), 0, 5e-4);
}

// At the times and places of greatest eclipse, which tests the turning of the Earth too.
TEST(EarthSky, TheMoonCoversTheSunInEclipses) {
  const auto gap = [](Utc time, LatLon place) {
    const EarthSky sky = earthSkyAt(time);
    const Ecef eye = kWgs84.toEcef({place, {}});
    return degreesBetween(sky.sun - eye, sky.moon - eye);
  };
  EXPECT_LT(gap(sys_days(2017y / 8 / 21) + 18h + 25min + 32s, latLon(36.967, -87.672)), 0.004);
  EXPECT_LT(gap(sys_days(2024y / 4 / 8) + 18h + 17min + 16s, latLon(25.290, -104.138)), 0.004);
}

TEST(EarthSky, RunsSmoothlyFromHourToHour) {
  const Utc seam = atTt(sys_days(2025y / 6 / 21) + 9h + 30min);
  const EarthSky before = earthSkyAt(seam - 1ms);
  const EarthSky after = earthSkyAt(seam + 1ms);
  EXPECT_LT(degreesBetween(before.sun, after.sun), 2e-5);
  EXPECT_EQ(earthSkyAt(seam - 1ms).sun, before.sun);
}

// The greatest angle between a table of JPL Horizons and what `appears` at its dates.
double worstAgainst(const std::string& name, glm::dvec3 (*appears)(const EarthSky&)) {
  double worst = 0;
  int rows = 0;
  for (const auto& [date, position] : horizonsTable(name)) {
    const Utc time =
        atTt(sys_days(2000y / 1 / 1) + 12h + duration<double>(date.days * kDaySeconds));
    const EarthSky sky = earthSkyAt(time);
    worst = std::max(worst, degreesBetween(appears(sky), sky.ecefFromIcrf * position));
    ++rows;
  }
  EXPECT_GT(rows, 100);
  testing::Test::RecordProperty(name, std::to_string(worst));
  return worst;
}

TEST(EarthSky, MatchesHorizons) {
  SKIP_WITHOUT_TEST_DATA();
  EXPECT_LT(worstAgainst("Moon_geocentric.txt", [](const EarthSky& sky) { return sky.moon; }),
            0.006);
  // The tables are geometric, so the Sun's 0.0058° of aberration counts as error.
  EXPECT_LT(worstAgainst("heliocentric/Earth.txt", [](const EarthSky& sky) { return -sky.sun; }),
            0.006);
}

}  // namespace
}  // namespace tellurion::astro
