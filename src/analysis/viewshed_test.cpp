#include "analysis/viewshed.h"

#include <gmock/gmock.h>

#include "analysis/sight_line.h"
#include "analysis/test_grounds.h"
#include "geo/geodesic.h"
#include "testing/support.h"

namespace tellurion {
namespace {

using enum MadeUpGround::Kind;
using enum Verdict;

constexpr LatLon kMiddle = latLon(47, 11);

Viewshed viewshedOf(const Ground& ground, const SightField& field, const ViewshedRequest& request) {
  const PlacedField placed = placeField(ground, field).value();
  return valueOf(
      computeViewshed(valueOf(Relief::read(ground, placed.window, 2, {})), placed, request));
}

template <class Visit>
void forEachCell(const Viewshed& shed, int stride, Visit visit) {
  for (int i = 0; i < shed.cells.width * shed.cells.height; i += stride) {
    const glm::ivec2 at(i % shed.cells.width, i / shed.cells.width);
    visit(at, at + glm::ivec2(shed.window.x, shed.window.y));
  }
}

MadeUpGround withVoids(MadeUpGround ground) {
  for (int y = 0; y < 40; ++y) {
    for (int x = 0; x < 30; ++x) ground.heights.at(150 + x, 60 + y) = std::nanf("");
  }
  for (int i = 0; i < 12; ++i) ground.heights.at(20 + 17 * i, 140 + i * i % 50) = std::nanf("");
  return ground;
}

TEST(SightLine, AgreesWithAChordInSpace) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> anywhere(1, 399);
  for (const auto kind : {kDegrees, kProjected}) {
    const MadeUpGround ground(kind, kMiddle, 400, 250, hills(150, 4));
    std::array<int, 2> answers{};
    for (int trial = 0; trial < 40; ++trial) {
      std::array<Geodetic, 2> ends;
      for (Geodetic& end : ends) {
        const glm::dvec2 cell(anywhere(random), anywhere(random));
        end = {ground.placeOf(cell), EllipsoidHeight(ground.heightAt(cell) + 230)};
      }
      const Profile profile = valueOf(profileBetween(ground, ends[0].place, ends[1].place));
      const MslHeight eye(ends[0].height.metres);
      const MslHeight target(ends[1].height.metres);
      const SightLine line = sightAlong(profile, eye, target, kOpticalRefraction);
      const double clearance = ground.sample(ends[0], ends[1], kOpticalRefraction, 20000).clearance;
      EXPECT_NEAR(line.tightest.value().line - line.tightest.value().ground, clearance, 0.25)
          << trial;
      EXPECT_EQ(line.verdict, clearance > 0 ? kVisible : kHidden);
      ++answers[clearance > 0];

      for (const double change : {-0.05, 0.05}) {
        const Verdict expected = change > 0 ? kVisible : kHidden;
        EXPECT_EQ(sightAlong(profile, eye, MslHeight(line.leastTarget.metres + change),
                             kOpticalRefraction)
                      .verdict,
                  expected);
        EXPECT_EQ(sightAlong(profile, MslHeight(line.leastEye.metres + change), target,
                             kOpticalRefraction)
                      .verdict,
                  expected);
      }
      if (const auto first = line.firstObstruction) {
        EXPECT_NEAR(first->line, first->ground, 0.01);
        EXPECT_LE(first->metresAlong, line.tightest.value().metresAlong);
      }
    }
    EXPECT_GT(std::min(answers[0], answers[1]), 3);
  }
}

TEST(Viewshed, EachCellHasTheAnswerOfItsOwnSightLine) {
  struct Case {
    MadeUpGround ground;
    glm::dvec2 site;
    double eye, target, radius;
  };
  const std::array cases{
      Case{{kProjected, kMiddle, 240, 30, hills(200, 6)}, {120.3, 119.9}, 30, 2, 9e3},
      Case{{kDegrees, kMiddle, 240, 30, hills(60, 1, 2)}, {100.5, 90.5}, 2, 0, 9e3},
      Case{{kDegrees, latLon(-66, 3), 240, 900, hills(500, 80, 3)}, {60.2, 170.5}, 900, 2, 90e3},
      Case{{kProjected, kMiddle, 240, 2, hills(2, 5, 4)}, {0.5, 230.1}, 20, 0, 500e3},
      Case{
          withVoids({kProjected, kMiddle, 240, 50, hills(40, 3, 5)}), {110.7, 111.2}, 80, 2, 20e3}};
  for (const auto& [ground, cell, above, target, radius] : cases) {
    const LatLon site = ground.placeOf(cell);
    const MslHeight eye(ground.heightAt(cell) + above);
    const Viewshed shed =
        viewshedOf(ground, {site, radius}, {.eye = eye, .targetMetres = target, .threads = 2});
    const Viewshed least = viewshedOf(ground, {site, radius},
                                      {.eye = eye, .targetMetres = target, .leastHeights = true});
    EXPECT_TRUE(least.cells == shed.cells);
    int visible = 0;
    int wrong = 0;
    double worstHeight = 0;
    forEachCell(
        shed, 3,
        [&, &ground = ground, target = target, radius = radius](glm::ivec2 at, glm::ivec2 own) {
          const Profile profile =
              valueOf(profileBetween(ground, site, ground.placeOf(glm::dvec2(own) + 0.5)));
          const double height = ground.heights.at(own.x, own.y);
          const SightLine line =
              sightAlong(profile, eye, MslHeight(height + target), kOpticalRefraction);
          Verdict expected = line.verdict;
          if (profile.metres > radius || std::isnan(height)) expected = kUnknown;
          visible += expected == kVisible;
          wrong += shed.cells.at(at.x, at.y) != expected;
          if (expected == kVisible)
            worstHeight = std::max(worstHeight, std::abs(least.leastHeights.at(at.x, at.y) +
                                                         height - line.leastTarget.metres));
        });
    EXPECT_GT(visible, 500) << radius;
    EXPECT_LE(wrong, visible / 2000) << radius << " " << visible;
    EXPECT_LT(worstHeight, 0.01 * ground.cellMetres()) << radius;
  }
}

TEST(Viewshed, TheHorizonAtSeaIsWhereTheTablesPutIt) {
  for (const auto kind : {kDegrees, kProjected}) {
    for (const auto& [eye, refraction, metres] : {std::tuple{2.0, 0.0, 5050.0},
                                                  {2.0, kOpticalRefraction, 5450.0},
                                                  {2.0, kRadioRefraction, 5830.0},
                                                  {100.0, 0.0, 35700.0},
                                                  {100.0, kOpticalRefraction, 38600.0}}) {
      const MadeUpGround sea(kind, kMiddle, 900, metres / 250, [](int, int) { return 0.0F; });
      const Viewshed shed =
          viewshedOf(sea, {kMiddle, 1.15 * metres},
                     {.eye = MslHeight(eye), .targetMetres = 0, .refraction = refraction});
      EXPECT_NEAR(std::sqrt(shed.visibleSquareMetres / std::numbers::pi) / metres, 1, 0.002);
      EXPECT_NEAR((shed.visibleSquareMetres + shed.hiddenSquareMetres) / std::pow(1.15 * metres, 2),
                  std::numbers::pi, 0.003);
    }
  }
}

TEST(Viewshed, SectorsElevationsAndAltitudesLimitIt) {
  const MadeUpGround plain(kDegrees, kMiddle, 300, 20, [](int, int) { return 100.0F; });
  const SightField field{kMiddle, 1800, 300, Degrees(340), Degrees(100)};
  const Viewshed shed = viewshedOf(plain, field,
                                   {.eye = MslHeight(110),
                                    .targetAltitude = MslHeight(310),
                                    .lowestElevation = Degrees(8),
                                    .highestElevation = Degrees(20)});
  int visible = 0;
  forEachCell(shed, 1, [&](glm::ivec2 at, glm::ivec2 own) {
    const Course course = courseBetween(kMiddle, plain.placeOf(glm::dvec2(own) + 0.5));
    const double aside = std::abs(std::remainder(course.bearing.degrees - 340, 360));
    const double elevation = Degrees::fromRadians(std::atan2(200, course.metres)).degrees;
    if (std::abs(elevation - 8) < 0.02 || std::abs(elevation - 20) < 0.02) return;
    const bool inField = course.metres >= 300 && course.metres <= 1800 && aside <= 50;
    visible += shed.cells.at(at.x, at.y) == kVisible;
    ASSERT_EQ(shed.cells.at(at.x, at.y), !inField                          ? kUnknown
                                         : elevation > 8 && elevation < 20 ? kVisible
                                                                           : kHidden)
        << at.x << " " << at.y;
  });
  EXPECT_GT(visible, 4000);
  EXPECT_EQ(viewshedOf(plain, field, {.eye = MslHeight(110), .targetAltitude = MslHeight(99)})
                .visibleSquareMetres,
            0);
}

TEST(Viewshed, AGridInDegreesAroundAPoleIsLeftToBeResampled) {
  const MadeUpGround cap(kDegrees, latLon(89.9, 0), 400, 100, hills(1, 0));
  EXPECT_FALSE(placeField(cap, {latLon(89.9, 0), 50e3}));
}

}  // namespace
}  // namespace tellurion
