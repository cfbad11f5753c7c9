#include <gdal.h>

#include <random>

#include "api/test_support.h"
#include "apps/cli/command.h"
#include "io/test_rasters.h"

namespace tellurion::api {
namespace {

using testing::DoubleNear, testing::ElementsAre, testing::HasSubstr, testing::IsNan;

// The middle of a cell of the usual TestRaster.
LatLon cell(double x, double y) {
  return {48.2 - (y + 0.5) / 1000, 11 + (x + 0.5) / 1000};
}

Position over(LatLon place, double height, Datum datum = Datum::kGround) {
  return {place.lat, place.lon, height, datum};
}

class Worlds : public testing::Test {
 protected:
  World worldOf(std::function<double(int, int)> height, Options options = {}) {
    dem =
        writeRaster(folder / "dem.tif", {.value = [&](int x, int y, int) { return height(x, y); }});
    return World({dem}, std::move(options));
  }

  // A plain with a wall along column 30 and a void around 10,40.
  World walled(Options options = {}) {
    return worldOf(
        [](int x, int y) {
          return x == 30 ? 600 : std::abs(x - 10) < 3 && std::abs(y - 40) < 3 ? NAN : 500;
        },
        std::move(options));
  }

  static Ray rayOf(const World& world, const Position& from, const Position& to) {
    return {world.toEcef(from), between(world.toEcef(from), world.toEcef(to))};
  }

  TemporaryFolder folder;
  std::string dem;
};

TEST_F(Worlds, HeightsNameTheirDatumAndSourceAndVoidsAreUnknown) {
  const Heights heights = walled().heights({{cell(29.75, 5), cell(10, 40), {0, 0}}});
  EXPECT_THAT(heights.msl, ElementsAre(DoubleNear(575, 1e-3), IsNan(), testing::Lt(-4000)));
  EXPECT_THAT(heights.hae[1], IsNan());
  EXPECT_NEAR(heights.hae[2] - heights.msl[2], 17.16, 0.01);  // EGM96's published value.
  EXPECT_THAT(heights.source, ElementsAre(0, -1, 1));
  EXPECT_THAT(heights.sourceNames, ElementsAre(dem, HasSubstr("built-in")));
  EXPECT_THAT(walled({{"no-base"}}).heights({{{0, 0}}}).msl, ElementsAre(IsNan()));
}

TEST_F(Worlds, TakeTheCommandLinesOptionsAndRefuseOthers) {
  const World feet = walled({{"vertical-unit", "ft"}});
  EXPECT_NEAR(feet.heights({{cell(5, 5)}}).msl[0], 152.4, 1e-3);
  EXPECT_EQ(feet.layers().at(0).kind, "elevation");
  EXPECT_NEAR(feet.layers().at(0).bounds.east, 11.064, 1e-9);
  EXPECT_THAT([] { World({}, {{"radius", 5}}); }, misused("'radius' is not an option of a world"));
  EXPECT_THAT([] { World({}, {{"no-base", "false"}}); }, misused("takes no value"));
  EXPECT_THAT([] { World({}, {{"datum", "moon"}}); }, misused("datum: "));
  EXPECT_THAT([] { World({"nowhere.tif"}); }, refuses(ErrorKind::kMissing, "nowhere.tif"));
  EXPECT_THAT([&] { feet.heights({{{91, 0}}}); }, misused("91,0 is not a place"));
  EXPECT_THAT([&] { feet.heights({{{0, NAN}}}); }, misused("not a place"));
}

TEST_F(Worlds, FindCoordinatesAndNames) {
  const World world;
  EXPECT_NEAR(world.find("47°15'36\"N 11°21'36\"E").position.lon, 11.36, 1e-9);
  EXPECT_EQ(world.find("47.26,11.36").name, "");
  const Place town = world.find("innsbruck");
  EXPECT_EQ(town.name, "Innsbruck");
  EXPECT_NEAR(town.position.lat, 47.27, 0.03);
}

TEST_F(Worlds, ConvertBetweenDatums) {
  const World world = walled();
  EXPECT_NEAR(world.toEcef({0, 90, 0, Datum::kEllipsoid}).y, 6378137, 1e-6);
  EXPECT_NEAR(world.toEcef({0, 0, 0, Datum::kSeaLevel}).x, 6378137 + 17.16, 0.01);
  const Ecef mast = world.toEcef(over(cell(5, 5), 30));
  EXPECT_NEAR(world.toPosition(mast, Datum::kSeaLevel).height, 530, 1e-3);
  EXPECT_NEAR(world.toPosition(mast, Datum::kGround).height, 30, 1e-3);

  const Ecef overVoid = world.toEcef(over(cell(10, 40), 900, Datum::kSeaLevel));
  EXPECT_THAT(world.toPosition(overVoid, Datum::kGround).height, IsNan());
  EXPECT_THAT([&] { world.toEcef(over(cell(10, 40), 2)); },
              refuses(ErrorKind::kInvalid, "unknown"));
}

TEST_F(Worlds, SightEndsAtTheSeasHorizon) {
  // From 100 m it is 35.7 km away, and 38.6 km with optical refraction.
  const Position eye{0, -30, 100}, target{0, -30 + 37'000 / kDegree, 0};
  const World world;
  EXPECT_EQ(world.sightLine(eye, target, {{"use-base"}}).visibility, Visibility::kVisible);
  const SightLine airless = world.sightLine(eye, target, {{"use-base"}, {"refraction", 0}});
  EXPECT_EQ(airless.visibility, Visibility::kHidden);
  EXPECT_NEAR(airless.distance, 37'000, 0.01);
  EXPECT_THAT(
      [&] {
        world.sightLines({&eye, 1}, {&target, 1});
      },
      refuses(ErrorKind::kInvalid, "No input has heights"));
}

TEST_F(Worlds, SightLinesInBulkTellHiddenFromUnknown) {
  const World world = walled();
  const Position eye = over(cell(10, 20), 2);
  const std::array targets{over(cell(20, 20), 2), over(cell(50, 20), 2), over(cell(10, 46), 2)};
  const std::vector<SightLine> lines = world.sightLines({&eye, 1}, targets);
  ASSERT_EQ(lines.size(), 3);
  EXPECT_EQ(lines[0].visibility, Visibility::kVisible);
  EXPECT_EQ(lines[1].visibility, Visibility::kHidden);
  EXPECT_NEAR(lines[1].clearance, -98.15, 0.02);  // The wall, and 15 cm of the Earth's bulge.
  EXPECT_NEAR(lines[1].firstObstruction.value().lon, cell(29.02, 0).lon, 1e-5);
  EXPECT_EQ(lines[2].visibility, Visibility::kUnknown);

  const std::array observers{eye, over(cell(10, 40), 2), over({0, 0}, 2)};
  const std::vector<SightLine> pairs = world.sightLines(observers, targets);
  EXPECT_EQ(pairs[0].clearance, lines[0].clearance);
  EXPECT_EQ(pairs[1].visibility, Visibility::kUnknown);
  EXPECT_THAT(pairs[2].clearance, IsNan());
  EXPECT_THAT([&] { world.sightLine(observers[1], eye); }, refuses(ErrorKind::kInvalid, "void"));
  EXPECT_THAT([&] { world.sightLines(std::span(observers).first(2), targets); },
              misused("2 observers for 3 targets"));
}

TEST_F(Worlds, AViewshedIsTheCommandLinesFile) {
  const World world = walled();
  const std::array sites{over({48.18, 11.02}, 10), over({48.17, 11.022}, 10)};
  const Viewshed seen = world.viewshed(sites, {{"radius", "1.2km"}, {"target-height", 0}});
  const std::string file = folder / "seen.tif";
  ASSERT_EQ(runCommand({"viewshed", dem, "--at", "48.18,11.02", "--at", "48.17,11.022", "--height",
                        "10", "--radius", "1.2km", "--target-height", "0", "-o", file}),
            0);

  GDALDatasetH written = GDALOpen(file.c_str(), GA_ReadOnly);
  ASSERT_EQ(GDALGetRasterXSize(written), seen.seenBy.width);
  std::array<double, 6> transform{};
  GDALGetGeoTransform(written, transform.data());
  std::vector<std::uint16_t> cells(seen.seenBy.cells.size());
  const auto [width, height] = std::pair(seen.seenBy.width, seen.seenBy.height);
  ASSERT_EQ(GDALRasterIO(GDALGetRasterBand(written, 1), GF_Read, 0, 0, width, height, cells.data(),
                         width, height, GDT_UInt16, 0, 0),
            CE_None);
  GDALClose(written);
  std::ranges::replace(cells, 255, Viewshed::kUnknown);
  EXPECT_EQ(seen.seenBy.cells, cells);
  EXPECT_EQ(seen.geotransform, transform);
  EXPECT_THAT(seen.crs, HasSubstr("WGS"));

  const auto countAt = [&](LatLon place) {
    return seen.seenBy.at(static_cast<int>((place.lon - transform[0]) / transform[1]),
                          static_cast<int>((place.lat - transform[3]) / transform[5]));
  };
  EXPECT_EQ(countAt(cell(21, 25)), 2);
  EXPECT_EQ(countAt(cell(33, 25)), 0);
  EXPECT_THAT([&] { world.viewshed(sites, {{"radius", "600km"}}); }, testing::Throws<Error>());
}

TEST_F(Worlds, RaysStopAtTheFirstGroundThatHeightsReport) {
  const World world = worldOf([](int x, int y) { return 900 + (x * 7919 + y * y * 104729) % 150; });
  std::mt19937 random(7);
  std::uniform_real_distribution<double> within(3, 44), aloft(1051, 1500);
  std::vector<Ray> rays;
  for (int i = 0; i < 40; ++i) {
    const LatLon from = cell(within(random), within(random));
    const LatLon to = i < 4 ? from : cell(within(random), within(random));  // Some are upright.
    rays.push_back(rayOf(world, over(from, i % 4 == 0 ? 4e5 : aloft(random), Datum::kSeaLevel),
                         over(to, 890, Datum::kSeaLevel)));
  }
  const auto hits = world.cast(rays);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const Hit hit = hits[i].value();
    EXPECT_TRUE(hit.known);
    EXPECT_NEAR(hit.msl, world.heights({&hit.place, 1}).msl[0], 0.01) << i;
    const Ecef back = between(hit.point, rays[i].origin);
    for (int metres = 1; metres < std::min(hit.distance, 4000.0); metres += 4) {
      const double share = metres / hit.distance;
      const Ecef point{hit.point.x + share * back.x, hit.point.y + share * back.y,
                       hit.point.z + share * back.z};
      ASSERT_GT(world.toPosition(point, Datum::kGround).height, -0.01) << i << " at " << metres;
    }
  }
}

TEST_F(Worlds, ARayMeetsACrestThatItGrazesByCentimetres) {
  const World world = walled();
  const auto through = [&](double crest) {
    return world.cast(rayOf(world, over(cell(5, 10), 700, Datum::kSeaLevel),
                            over(cell(30, 10), crest, Datum::kSeaLevel)));
  };
  EXPECT_NEAR(through(599.98).value().place.lon, cell(30, 10).lon, 1e-6);
  EXPECT_NEAR(through(600.02).value().msl, 500, 1e-3);
}

TEST_F(Worlds, RaysKnowTheSeaTheSkyAndVoids) {
  const World world = walled();
  const Hit sea = world.cast({{2e7, 0, 0}, {-3, 0, 0}}).value();
  EXPECT_NEAR(sea.distance, 2e7 - 6378137 - 17.16, 0.01);
  EXPECT_NEAR(sea.msl, 0, 1e-3);
  EXPECT_FALSE(world.cast({{2e7, 0, 0}, {0, 1, 0}}));
  EXPECT_FALSE(world.cast({{6378200, 0, 0}, {0, 1, 0}}));
  EXPECT_EQ(world.cast({{6378000, 0, 0}, {1, 0, 0}}).value().distance, 0);

  const Ray overVoid = rayOf(world, over(cell(3, 40), 50), over(cell(20, 40), 0));
  EXPECT_FALSE(world.cast(overVoid).value().known);
  const Hit past = walled({{"no-base"}}).cast(overVoid).value();
  EXPECT_NEAR(past.place.lon, cell(20, 40).lon, 1e-6);
  EXPECT_FALSE(past.known);
  EXPECT_FALSE(walled({{"no-base"}}).cast({{2e7, 0, 0}, {-1, 0, 0}}));
  EXPECT_THAT([&] { world.cast({{2e7, 0, 0}, {}}); }, misused("not a direction"));
}

TEST(HostSources, AnswerEveryQueryWithinTheirBounds) {
  for (const int tileSize : {256, 512}) {
    const auto slope = std::make_shared<Formula<float>>(slopeAt);
    slope->about.tileSize = tileSize;
    const World world = World::open({.elevation = {slope}});
    const Heights heights = world.heights({{{0.01, 20.01}, {0.01, 20.21}}});
    EXPECT_NEAR(heights.msl[0], 1000 + 0.001 * kDegree, 1e-3);
    EXPECT_THAT(heights.sourceNames, ElementsAre("formula", HasSubstr("built-in")));
    // Level from 100 m up, less 8 cm for the Earth's curve, it meets the slope 1 km on.
    const Hit hit =
        world
            .cast({world.toEcef({0, 20, 100}),
                   {-std::sin(std::numbers::pi / 9), std::cos(std::numbers::pi / 9), 0}})
            .value();
    EXPECT_NEAR(hit.distance, 1001, 0.5);
    EXPECT_EQ(world.sightLine({0, 20, 2}, {0, 20.01, 2}).visibility, Visibility::kVisible);
  }
}

TEST(HostSources, ThatThrowLeaveUnknownGroundAndAWarning) {
  std::vector<std::string> warnings;
  const auto broken = std::make_shared<Formula<float>>([](LatLon place) -> float {
    if (place.lat > 0) throw std::runtime_error("the disk is on fire");
    return place.lon > 20.1 ? NAN : 700;
  });
  const World world = World::open(
      {.elevation = {broken}, .warn = [&](const std::string& text) { warnings.push_back(text); }});
  EXPECT_THAT(world.heights({{{-0.1, 20}, {-0.1, 20.15}}}).msl, ElementsAre(700, IsNan()));
  EXPECT_THAT(
      [&] {
        world.heights({{{0.1, 20}}});
      },
      refuses(ErrorKind::kUnavailable, "formula, tile 11/1137/1023: the disk is on fire"));
  EXPECT_THAT(warnings, testing::Contains(HasSubstr("on fire")));
  EXPECT_EQ(world.sightLine({-0.01, 20, 2}, {0.01, 20, 900, Datum::kSeaLevel}, {{"threads", 1}})
                .visibility,
            Visibility::kUnknown);

  broken->about.tileSize = 300;
  EXPECT_THAT([&] { World::open({.elevation = {broken}}); },
              misused("formula: its tileSize is 300"));
  EXPECT_THAT([&] { World::open({.imagery = {nullptr}}); }, misused("null"));
}

}  // namespace
}  // namespace tellurion::api
