// The reference values are from Skyfield 1.54, with DE421.
#include "astro/satellites/passes.h"

#include <glm/geometric.hpp>

#include <random>

#include "astro/satellites/teme.h"
#include "astro/satellites/test_satellites.h"
#include "geo/ellipsoid.h"
#include "testing/support.h"

namespace tellurion::astro {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Geodetic kSite{latLon(46, 8), EllipsoidHeight(1000)};
constexpr Utc kEnd = kTestEpoch + std::chrono::days(1);

double secondOf(Utc time) {
  return (time - kTestEpoch).count();
}

TEST(Teme, GivesSkyfieldsPositionsInTheIcrfAndOverTheEarth) {
  const Utc time = kTestEpoch + std::chrono::hours(60);
  const State<Teme> high = Sgp4(geostationary()).at(time).state;
  const glm::dvec3 expected(5'781'374.2, 41'759'499.1, -6821.6);
  EXPECT_LT(glm::distance((icrfFromTeme(time) * high.position).xyz, expected), 30);
  EXPECT_GT(glm::distance(high.position.xyz, expected), 200e3);
  EXPECT_LT(glm::length(inFixedFrame(high, time).velocity.xyz), 5);

  const State<Teme> low = Sgp4(lowOrbit()).at(time).state;
  const Ecef over =
      kWgs84.toEcef({latLon(-15.37658797, -132.08038595), EllipsoidHeight(421'711.4)});
  // UT1 was 29 ms ahead of UTC.
  EXPECT_LT(glm::distance(inFixedFrame(low, time).position.xyz, over), 20);
}

TEST(Passes, MatchSkyfield) {
  struct Event {
    double second, azimuth, elevation;
  };
  struct Expected {
    std::array<Event, 3> events;
    double sunlitShare, sunElevation;
  };
  const std::vector<Expected> expected{
      {{{{3114.45, 258.007, 10}, {3218.58, 226.475, 13.531}, {3322.51, 194.906, 10}}}, 0, -19.08},
      {{{{63269.89, 222.349, 10}, {63463.91, 145.832, 50.638}, {63658.77, 69.381, 10}}}, 1, 13.77},
      {{{{69083.64, 272.822, 10}, {69273.79, 344.627, 39.732}, {69464.38, 56.442, 10}}}, 1, -1.28},
      {{{{74929.40, 300.520, 10}, {75110.00, 4.825, 30.258}, {75290.55, 69.126, 10}}}, 1, -13.40},
      {{{{80737.78, 300.310, 10}, {80937.48, 24.541, 68.105}, {81136.59, 108.741, 10}}},
       0.519,
       -20.60}};
  const PassFinder finder(kSite, SkyMask({Degrees(10)}), Degrees(10), kTestEpoch, kEnd);
  const std::vector<Pass> passes = finder.passesOf(lowOrbit()).passes;
  ASSERT_EQ(passes.size(), expected.size());
  for (std::size_t i = 0; i < passes.size(); ++i) {
    SCOPED_TRACE(i);
    const std::array looks{passes[i].rise(), passes[i].culmination, passes[i].set()};
    for (std::size_t k = 0; k < looks.size(); ++k) {
      EXPECT_NEAR(secondOf(looks[k].time), expected[i].events[k].second, 0.03);
      EXPECT_NEAR(looks[k].azimuth.degrees, expected[i].events[k].azimuth, k == 1 ? 0.06 : 0.005);
      EXPECT_NEAR(looks[k].elevation.degrees, expected[i].events[k].elevation, 0.005);
    }
    EXPECT_NEAR(passes[i].sunlitShare, expected[i].sunlitShare, 0.003);
    EXPECT_NEAR(passes[i].culmination.sunElevation.degrees, expected[i].sunElevation, 0.02);
    EXPECT_EQ(passes[i].visible.has_value(), i >= 3);
  }
  EXPECT_NEAR(secondOf(passes[4].visible.value().second), 80944.5, 0.5);
}

TEST(Passes, AGeostationarySatelliteNeitherRisesNorSets) {
  const PassFinder finder(kSite, SkyMask({Degrees(0)}), Degrees(0), kTestEpoch, kEnd);
  const std::vector<Pass> passes = finder.passesOf(geostationary()).passes;
  ASSERT_EQ(passes.size(), 1);
  EXPECT_TRUE(passes[0].rise().cut && passes[0].set().cut);
  EXPECT_EQ(passes[0].set().time, kEnd);
}

TEST(Passes, AgreeWithALookEverySecondBehindAJaggedHorizon) {
  std::mt19937 random(5);
  std::vector<Degrees> peaks(90);
  for (Degrees& peak : peaks) peak.degrees = static_cast<double>(random() % 30);
  const SkyMask mask(peaks);
  const Utc end = kTestEpoch + std::chrono::hours(6);
  const PassFinder finder(kSite, mask, Degrees(0), kTestEpoch, end);
  const Ecef eye = kWgs84.toEcef(kSite);
  const glm::dmat3 frame = ecefFromLocal(kSite.place);
  int broken = 0;
  for (const Elements& elements : madeUpCatalogue(80)) {
    const std::vector<Pass> passes = finder.passesOf(elements).passes;
    for (const Pass& pass : passes) broken += pass.spells.size() > 1 ? 1 : 0;
    Sgp4 orbit(elements);
    for (Utc time = kTestEpoch; time < end; time += Seconds(1)) {
      const glm::dvec3 local =
          ((fixedFromTeme(time) * orbit.at(time).state.position).xyz - eye) * frame;
      const Degrees elevation = Degrees::fromRadians(std::asin(glm::normalize(local).z));
      const double above =
          elevation.degrees - mask.at(Degrees::fromRadians(std::atan2(local.x, local.y))).degrees;
      bool listed = false;
      for (const Pass& pass : passes) {
        for (const Pass::Spell& spell : pass.spells) {
          if (time < spell.rise.time || time > spell.set.time) continue;
          listed = true;
          ASSERT_LE(elevation.degrees, pass.culmination.elevation.degrees + 0.01)
              << elements.number;
        }
      }
      // What only grazes the steepest slopes spans too little to be found.
      if (std::abs(above) < 0.2) continue;
      ASSERT_EQ(listed, above > 0) << elements.number << " at " << secondOf(time);
    }
  }
  EXPECT_GT(broken, 10);
}

}  // namespace
}  // namespace tellurion::astro
