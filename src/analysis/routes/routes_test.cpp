#include <gmock/gmock.h>

#include "analysis/routes/kept_ground.h"
#include "analysis/routes/route_sight.h"
#include "analysis/routes/swept_ground.h"
#include "analysis/routes/walking.h"
#include "analysis/test_grounds.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

using enum Datum;
using std::numbers::pi;

MadeUpGround groundOf(const std::function<float(int, int)>& height) {
  return {MadeUpGround::Kind::kProjected, latLon(47.3, 11.4), 300, 30, height};
}

Waypoint over(const MadeUpGround& ground, double x, double y, StatedHeight height = {0, kGround}) {
  return {ground.placeOf({x, y}), height};
}

RouteProfile profileAlong(const Ground& ground, std::vector<std::vector<Waypoint>> segments,
                          const Geoid& geoid = {}) {
  return *profileOfRoute(KeptGround(ground), geoid, {"", std::move(segments)}, 15);
}

TEST(RouteProfile, FindsTheLeastClearanceBetweenItsSamples) {
  const MadeUpGround ground = groundOf(hills(200, 30));
  const Waypoint from = over(ground, 10.2, 20.9, {900, kSeaLevel}),
                 to = over(ground, 290.4, 270.1, {700, kSeaLevel});
  const RouteProfile profile = profileAlong(ground, {{from, to}});
  const Course course = courseBetween(from.place, to.place);
  constexpr int kSteps = 100'000;
  std::pair least(HUGE_VAL, 0.0);
  double top = 0;
  for (int step = 0; step <= kSteps; ++step) {
    const double share = 1.0 * step / kSteps;
    const double height = ground.heightAt(
        ground.cellOf(destination(from.place, {share * course.metres, course.bearing})));
    least = std::min(least, {900 - 200 * share - height, share * course.metres});
    top = std::max(top, height);
  }
  EXPECT_NEAR(profile.metres, course.metres, 1e-6);
  EXPECT_NEAR(profile.tightest->clearanceMetres(), least.first, 0.06);
  EXPECT_NEAR(profile.tightest->metresAlong, least.second, 0.2);
  EXPECT_NEAR(profile.highest->ground, top, 0.06);
  EXPECT_NEAR(ground.heightAt(ground.cellOf(profile.tightest->place)), profile.tightest->ground,
              0.01);
}

TEST(RouteProfile, TakesHeightsInAnyDatum) {
  const MadeUpGround ground = groundOf([](int x, int) { return x == 100 ? 600.0F : 500.0F; });
  const Geoid geoid = *Geoid::egm96();
  const auto clearance = [&](StatedHeight from, StatedHeight to) {
    return profileAlong(ground, {{over(ground, 50.5, 9.5, from), over(ground, 150.5, 9.5, to)}},
                        geoid)
        .tightest->clearanceMetres();
  };
  EXPECT_NEAR(clearance({120, kGround}, {120, kGround}), 120, 1e-6);
  EXPECT_NEAR(clearance({620, kSeaLevel}, {620, kSeaLevel}), 20, 0.01);
  EXPECT_NEAR(clearance({60, kGround}, {600, kSeaLevel}), -20, 0.01);
  EXPECT_NEAR(clearance({700, kEllipsoid}, {700, kEllipsoid}),
              100 - geoid.seaLevel(ground.placeOf({100.5, 9.5})).metres, 0.01);
}

TEST(RouteProfile, CountsNeitherGapsNorUnknownGround) {
  const MadeUpGround ground =
      groundOf([](int x, int) { return x == 20 ? NAN : static_cast<float>(x); });
  const RouteProfile profile =
      profileAlong(ground, {{over(ground, 10.5, 5), over(ground, 30.5, 5)},
                            {over(ground, 200.5, 5), over(ground, 190.5, 5)},
                            {over(ground, 7.5, 7)}});
  EXPECT_NEAR(profile.metres, 900, 1);
  EXPECT_NEAR(profile.unknownMetres, 60, 0.1);
  EXPECT_NEAR(profile.lowest->ground, 7, 1e-3);
  const Climb climb = climbOf(profile, 5);
  EXPECT_NEAR(climb.upMetres, 20, 1e-3);
  EXPECT_NEAR(climb.downMetres, 10, 1e-3);
}

TEST(Climb, ReachesTheTopsBetweenItsSteps) {
  const MadeUpGround ground = groundOf([](int x, int) { return x % 2 == 0 ? 100.0F : 120.0F; });
  EXPECT_NEAR(
      climbOf(profileAlong(ground, {{over(ground, 10.5, 5), over(ground, 110.5, 48)}}), 5).upMetres,
      1000, 0.01);
}

RouteProfile madeUpProfile(int metres, const std::function<double(double)>& height) {
  RouteProfile profile{{{}}};
  for (int along = 0; along <= metres; along += 10)
    profile.segments[0].push_back({1.0 * along, {}, height(along), 0});
  return profile;
}

TEST(Climb, CountsHillsInFullAndNoiseNotAtAll) {
  std::mt19937 random(1);
  const RouteProfile noisy = madeUpProfile(8000, [&](double along) {
    return 100 - 100 * std::cos(along / 2000 * pi) +
           std::uniform_real_distribution<double>(-2, 2)(random);
  });
  EXPECT_NEAR(climbOf(noisy, 5).upMetres, 400, 8);
  EXPECT_NEAR(climbOf(noisy, 5).downMetres, 400, 8);
  EXPECT_GT(climbOf(noisy, 0).upMetres, 600);
}

TEST(Walking, FollowsToblersFunctionEachWay) {
  const auto hours = [](double slope) {
    const WalkingTime time = walkingTimeOf(
        madeUpProfile(1000, [&](double along) { return slope * along; }), 6 * std::exp(-0.175));
    return glm::dvec2(time.outSeconds, time.backSeconds) / 3600.0;
  };
  EXPECT_NEAR(hours(0).x, 1 / 5.0367, 1e-4);
  EXPECT_NEAR(hours(0.05).y, 1.0 / 6, 1e-9);
  EXPECT_NEAR(hours(0.3).x, 1 / (6 * std::exp(-3.5 * 0.35)), 1e-9);
  // On a cliff, time goes by the height alone.
  EXPECT_NEAR(hours(3).x / hours(1).x, 3, 1e-9);
}

TEST(RouteSight, FindsWhereAWallHidesAFlightAndWhereAVoidLeavesDoubt) {
  const MadeUpGround ground = groundOf([](int x, int y) {
    return y != 100 ? 10.0F : x >= 140 && x <= 160 ? 5000.0F : x == 190 ? NAN : 10.0F;
  });
  const RouteProfile profile = profileAlong(ground, {{over(ground, 50.5, 150.5, {50, kGround}),
                                                      over(ground, 280.5, 150.5, {50, kGround})}});
  const auto stretches =
      *stretchesInSight(ground, profile, {ground.placeOf({150.5, 50.5}), MslHeight(12)}, 2);
  using enum Verdict;
  std::vector<Verdict> verdicts;
  verdicts.reserve(stretches.size());
  for (const RouteStretch& stretch : stretches) verdicts.push_back(stretch.verdict);
  ASSERT_THAT(verdicts, testing::ElementsAre(kVisible, kHidden, kVisible, kUnknown, kVisible));
  // The void's patches reach a cell from its centre, and cast their shadow from their corners.
  EXPECT_NEAR(ground.cellOf(stretches[3].from.place).x, 150.5 + 39 * 100 / 51.0, 0.01);
  EXPECT_NEAR(ground.cellOf(stretches[3].to.place).x, 150.5 + 41 * 100 / 49.0, 0.01);
  EXPECT_NEAR(stretches[1].metres(), 2 * 11 * 2 * 30, 30);
  EXPECT_NEAR(stretches[1].from.clearanceMetres(), 50, 1e-6);
  EXPECT_EQ(stretches.back().to.metresAlong, profile.metres);
}

TEST(SweptGround, CountsOverlapsOnce) {
  for (const double angle : {0.0, 0.4, pi / 2}) {
    const glm::dvec2 ahead(std::cos(angle), std::sin(angle)), aside(-ahead.y, ahead.x);
    const TrackStroke out{-500.0 * ahead, 500.0 * ahead};
    const double one = 1000 * 20 + pi * 100;
    EXPECT_NEAR(*SweptGround({out, {out.to, out.from}}, 20).squareMetres() / one, 1, 0.002);
    const SweptGround crossed({out, {-500.0 * aside, 500.0 * aside}}, 20);
    EXPECT_NEAR(*crossed.squareMetres() / (2 * one - 400), 1, 0.005);
    EXPECT_NEAR(crossed.trackMetres(), 2000, 1e-9);
  }
}

TEST(SweptGround, SharesAreasAsRandomPointsDo) {
  std::mt19937 random(5);
  const auto anywhere = [&] {
    std::uniform_real_distribution<double> within(0, 1000);
    return glm::dvec2{within(random), within(random)};
  };
  std::vector<TrackStroke> strokes(25);
  for (TrackStroke& stroke : strokes) stroke = {anywhere(), anywhere()};
  const PlaneArea holed{{{0, 0}, {1000, 0}, {0, 1000}},
                        {{100, 100}, {400, 100}, {400, 400}, {100, 400}}};
  glm::dvec2 counts(0);
  for (int i = 0; i < 100'000; ++i) {
    const glm::dvec2 point = anywhere();
    if (point.x + point.y > 1000 ||
        std::max(std::abs(point.x - 250), std::abs(point.y - 250)) < 150)
      continue;
    const bool swept = std::ranges::any_of(strokes, [&](const TrackStroke& stroke) {
      const glm::dvec2 span = stroke.to - stroke.from;
      return glm::distance(point,
                           stroke.from + span * std::clamp(glm::dot(point - stroke.from, span) /
                                                               glm::dot(span, span),
                                                           0.0, 1.0)) < 15;
    });
    counts += glm::dvec2(swept ? 1 : 0, 1);
  }
  EXPECT_NEAR(*SweptGround(strokes, 30).shareOf(holed), counts.x / counts.y, 0.007);
  EXPECT_EQ(*SweptGround(strokes, 3000).shareOf(holed), 1);
  EXPECT_NEAR(SweptGround({{{-50, 200}, {2000, 200}}}, 30).trackMetresIn(holed), 500, 1e-9);
}

}  // namespace
}  // namespace tellurion
