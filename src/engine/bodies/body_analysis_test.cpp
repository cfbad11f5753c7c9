#include "engine/analysis/los_job.h"
#include "engine/analysis/result_geotiff.h"
#include "engine/analysis/viewshed_job.h"
#include "engine/bodies/test_bodies.h"

namespace tellurion {
namespace {

class LunarAnalysis : public BodyTest {
 protected:
  // Along the ellipsoid, to where a line from that height touches ground at `floor`.
  static double horizonOf(double metres, double floor = -2000) {
    return kMoonRadius * std::acos((kMoonRadius + floor) / (kMoonRadius + floor + metres));
  }
  static double capOf(double metres) {
    return 2 * std::numbers::pi * kMoonRadius * kMoonRadius * (1 - std::cos(metres / kMoonRadius));
  }

  static ViewshedJob jobAt(LatLon site, double eyeMetres, double outerMetres) {
    return {
        .sites = {{{site, {eyeMetres, Datum::kGround}}}},
        .outlook = {.outerMetres = outerMetres, .target = {2, Datum::kGround}, .refraction = 0}};
  }
};

TEST_F(LunarAnalysis, ASightLineEndsAtTheHorizon) {
  const World world = open({smoothMoon(50)});
  for (const double bearing : {0, 65, 270}) {
    const auto verdictAt = [&](double metres) {
      const LosReport report = valueOf(lineOfSight(
          world,
          {{kSite, {2, Datum::kGround}}, {onMoon(metres, bearing), {2, Datum::kGround}}, 0}));
      EXPECT_NEAR(report.profile.metres, metres, 1e-6);
      return report.line.verdict;
    };
    EXPECT_EQ(verdictAt(2 * horizonOf(2) - 1), Verdict::kVisible);
    EXPECT_EQ(verdictAt(2 * horizonOf(2) + 1), Verdict::kHidden);
  }
}

TEST_F(LunarAnalysis, AViewshedIsTheCapWithinTheHorizon) {
  const ViewshedReport report = valueOf(runViewshed(open({smoothMoon(50)}), jobAt(kSite, 5, 9000)));
  EXPECT_NEAR(report.visibleSquareMetres / capOf(horizonOf(5) + horizonOf(2)), 1, 2e-3);
  EXPECT_NEAR((report.visibleSquareMetres + report.hiddenSquareMetres) / capOf(9000), 1, 2e-3);
  EXPECT_NEAR(report.seen.ground->cellMetres(), 48.5, 0.2);
}

TEST_F(LunarAnalysis, AViewshedAtThePoleOpensOnTheMoonAgain) {
  const auto level = [](int, int, int) { return -2000; };
  const double step = 50 / kLunarDegree;
  // The second is in degrees, and so has to be resampled.
  for (const TestRaster& dem : {TestRaster{.width = 401,
                               .height = 401,
                               .crs = "IAU_2015:30135",
                               .transform = {{-10'025, 50, 0, 10'025, 0, -50}},
                               .value = level},
                                TestRaster{.width = 720,
                                .height = 240,
                                .crs = "IAU_2015:30100",
                                .transform = {{0, 0.5, 0, 240 * step - 90, 0, -step}},
                                .value = level}}) {
    const ViewshedReport report = valueOf(runViewshed(open({writeRaster(folder / "pole.tif", dem)}),
                                                      jobAt(latLon(-89.7, 40), 0.02, 2800)));
    EXPECT_NEAR((report.visibleSquareMetres + report.hiddenSquareMetres) / capOf(2800), 1, 0.01);
    ASSERT_TRUE(writeResultGeoTiff(report.seen, folder / "seen.tif"));
    const World seen = open({folder / "seen.tif"});
    EXPECT_EQ(seen.body.name, "Moon");
    EXPECT_GT(colourAt(seen, latLon(-89.7, 41)).a, 0);
  }
}

TEST_F(LunarAnalysis, TheBareEllipsoidServesWithoutADem) {
  options.body = "Moon";
  ViewshedJob job = jobAt(kSite, 1000, 70e3);
  job.ground = {.builtInEarth = true, .cellMetres = 400};
  EXPECT_NEAR(valueOf(runViewshed(open({}), job)).visibleSquareMetres /
                  capOf(horizonOf(1000, 0) + horizonOf(2, 0)),
              1, 2e-3);
  job.outlook.outerMetres = 400e3;
  EXPECT_THAT(errorOf(runViewshed(open({}), job)).message, testing::HasSubstr("272.4 km"));
}

}  // namespace
}  // namespace tellurion
