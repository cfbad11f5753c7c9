#include <random>

#include "engine/analysis/los_job.h"
#include "engine/analysis/site_view.h"
#include "engine/test_inputs.h"
#include "geo/geodesic.h"
#include "geo/map_grids.h"

namespace tellurion {
namespace {

using enum Verdict;
using testing::HasSubstr;

constexpr LatLon kAtlantic = latLon(30, -39), kPlain = latLon(48.1, 11.1);
constexpr double kFoot = 0.3048;

using Heights = std::function<double(int x, int y, int band)>;

Heights level(double height) {
  return [=](int, int, int) { return height; };
}

TestRaster inDegrees(LatLon middle, int side, double step, Heights heights) {
  return {.width = side,
          .height = side,
          .transform = {{middle.lon.degrees - side * step / 2, step, 0,
                         middle.lat.degrees + side * step / 2, 0, -step}},
          .value = std::move(heights),
          .options = {"-a_nodata", "-9999"}};
}

TestRaster inUtm(LatLon middle, int side, double metres, Heights heights, double unit = 1) {
  const UtmZone zone = utmZoneAt(middle);
  const GridPoint point = toUtm(middle, zone);
  TestRaster raster = inDegrees(middle, side, 1, std::move(heights));
  raster.crs = unit == 1 ? fmt::format("EPSG:{}", 32600 + zone.number)
                         : fmt::format("+proj=utm +zone={} +datum=WGS84 +units=ft", zone.number);
  raster.transform = {{(point.easting - side * metres / 2) / unit, metres / unit, 0,
                       (point.northing + side * metres / 2) / unit, 0, -metres / unit}};
  return raster;
}

LatLon eastOf(LatLon place, double metres) {
  return destination(place, {metres, Degrees(90)});
}

class GroundTest : public InputTest {
 protected:
  GroundTest() { options.forAnalysis = true; }

  std::string dem(const TestRaster& raster) {
    return writeRaster(folder / fmt::format("{}.tif", made_++), raster);
  }

  static Verdict verdictOf(const World& world, LatLon from, LatLon to) {
    return valueOf(lineOfSight(world, {{from}, {to}})).line.verdict;
  }

  static Verdict verdictAt(const SiteView& view, LatLon place) {
    glm::dvec2 cell;
    view.ground->locate({&place, 1}, {&cell, 1});
    const Window& window = view.viewshed.window;
    const glm::ivec2 at = glm::floor(cell);
    if (common(window, {at.x, at.y, 1, 1}).width == 0) return kUnknown;
    return view.viewshed.cells.at(at.x - window.x, at.y - window.y);
  }

  static double horizonKm(const World& world, LatLon place, double eye, double refraction,
                          double radius) {
    const SiteView view = valueOf(
        viewFrom(world, {place, {eye, Datum::kGround}},
                 {.outerMetres = radius, .target = {0, Datum::kGround}, .refraction = refraction}));
    return std::sqrt(view.viewshed.visibleSquareMetres / std::numbers::pi) / 1e3;
  }

 private:
  int made_ = 0;
};

TEST_F(GroundTest, TheSeaHasItsHorizonWhateverTheDem) {
  const std::vector<std::string> seas{
      dem(inDegrees(kAtlantic, 500, 0.0003, level(0))),
      dem(inDegrees(kAtlantic, 500, 0.0003, [](int x, int y, int) { return -4000 + x + y % 7; })),
      dem(inUtm(kAtlantic, 500, 30, level(-9999))),
      "vertical-unit=ft:" + dem(inUtm(kAtlantic, 500, 30, level(-300), kFoot))};
  for (const std::string& sea : seas) {
    const World world = open({sea});
    for (const auto& [refraction, km] :
         {std::pair(0.0, 5.05), {kOpticalRefraction, 5.45}, {kRadioRefraction, 5.83}}) {
      EXPECT_NEAR(horizonKm(world, kAtlantic, 2, refraction, 7000), km, 0.03) << sea;
      for (const auto& [beyond, verdict] : {std::pair(-15.0, kVisible), {15.0, kHidden}}) {
        const LosRequest request{
            {kAtlantic}, {eastOf(kAtlantic, km * 1e3 + beyond), {0, Datum::kGround}}, refraction};
        EXPECT_EQ(valueOf(lineOfSight(world, request)).line.verdict, verdict) << sea << " " << km;
      }
    }
  }
}

TEST_F(GroundTest, EvenTheSeaIsUnknownPastTheData) {
  const World world = open({dem(inUtm(kAtlantic, 40, 30, level(-50)))});
  EXPECT_EQ(verdictOf(world, kAtlantic, eastOf(kAtlantic, 500)), kVisible);
  EXPECT_EQ(verdictOf(world, kAtlantic, eastOf(kAtlantic, 2000)), kUnknown);
  EXPECT_EQ(valueOf(viewFrom(world, {kAtlantic}, {3000})).viewshed.window.width, 40);
}

TEST_F(GroundTest, CurvatureHoldsInDegreesMetresAndFeetAndOverTheAntimeridian) {
  const LatLon pacific = latLon(10, 179.95);
  for (const auto& [place, raster] :
       {std::pair(kAtlantic, inDegrees(kAtlantic, 900, 0.001, level(0))),
        {kAtlantic, inUtm(kAtlantic, 900, 100, level(0))},
        {kAtlantic, inUtm(kAtlantic, 900, 100, level(0), kFoot)},
        {pacific, inDegrees(latLon(10, 180), 900, 0.001, level(0))}}) {
    const World world = open({dem(raster)});
    EXPECT_NEAR(horizonKm(world, place, 100, 0, 42e3), 35.7, 0.1) << raster.crs;
    EXPECT_NEAR(horizonKm(world, place, 100, kOpticalRefraction, 42e3), 38.6, 0.1) << raster.crs;
  }
}

TEST_F(GroundTest, SightLinesMatchTheViewshedOver100Km) {
  const auto hills = [](int x, int y, int) {
    return 600 + 250 * std::sin(x / 41.0) * std::cos(y / 53.0) + 40 * std::sin((x + 3 * y) / 7.0) +
           (x * y) % 5;
  };
  const World world = open({dem(inDegrees(latLon(50, 60), 1000, 0.003, hills))});
  const SiteView view =
      valueOf(viewFrom(world, {latLon(50.01, 60.01), {900, Datum::kGround}}, {100e3}));
  const Viewshed& shed = view.viewshed;
  std::mt19937 random(3);
  std::array<int, 2> counts{};
  while (counts[0] + counts[1] < 10'000) {
    const glm::ivec2 at(random() % shed.window.width, random() % shed.window.height);
    if (shed.cells.at(at.x, at.y) == kUnknown) continue;
    const glm::dvec2 cell = glm::dvec2(at.x + shed.window.x, at.y + shed.window.y) + 0.5;
    const Profile profile = valueOf(
        profileBetween(*view.ground, view.site.place, view.ground->placesOf({&cell, 1})[0]));
    const SightLine line =
        sightAlong(profile, view.site.eye, MslHeight(profile.heightAt(profile.metres) + 2),
                   kOpticalRefraction);
    ++counts[line.verdict == kVisible ? 1 : 0];
    if (std::abs(line.tightest.value().line - line.tightest.value().ground) < 0.1) continue;
    ASSERT_EQ(line.verdict, shed.cells.at(at.x, at.y)) << at.x << " " << at.y;
  }
  EXPECT_GT(std::min(counts[0], counts[1]), 1000);
}

TEST_F(GroundTest, VoidsAndTheEdgeAreUnknown) {
  const auto holed = [](int x, int y, int) {
    return x >= 120 && x < 125 && std::abs(y - 100) < 9 ? -9999 : 500;
  };
  const World world = open({dem(inUtm(kPlain, 200, 20, holed))});
  const SiteView view = valueOf(viewFrom(world, {kPlain}, {3000}));
  for (const auto& [metres, verdict] :
       {std::pair(300.0, kVisible), {1000.0, kUnknown}, {-1500.0, kVisible}, {-2500.0, kUnknown}}) {
    EXPECT_EQ(verdictOf(world, kPlain, eastOf(kPlain, metres)), verdict) << metres;
    EXPECT_EQ(verdictAt(view, eastOf(kPlain, metres)), verdict) << metres;
  }

  const auto refusalAt = [&](const StatedSite& site) {
    return errorOf(viewFrom(world, site, {3000})).message;
  };
  EXPECT_THAT(refusalAt({eastOf(kPlain, 2500)}), HasSubstr("outside the data"));
  EXPECT_THAT(refusalAt({latLon(11.1, 48.1)}), HasSubstr("outside the data"));
  EXPECT_THAT(refusalAt({eastOf(kPlain, 450)}), HasSubstr("on a void"));
  EXPECT_THAT(refusalAt({kPlain, {490, Datum::kSeaLevel}}), HasSubstr("10.00 m under the ground"));
  // Sea level is some 46 m above the ellipsoid here.
  EXPECT_THAT(refusalAt({kPlain, {520, Datum::kEllipsoid}}), HasSubstr("under the ground"));

  const LosReport filled =
      valueOf(lineOfSight(world, {{kPlain}, {eastOf(kPlain, 1000)}, 0, {.builtInEarth = true}}));
  EXPECT_NE(filled.line.verdict, kUnknown);
  EXPECT_THAT(textOf(filled.ground->facts()), HasSubstr("over built-in Earth, resampled"));
}

TEST_F(GroundTest, LandBelowSeaLevelStaysLand) {
  const LatLon deadSea = latLon(31.5, 35.5);
  const World world = open({dem(inDegrees(deadSea, 50, 0.001, level(-420)))});
  EXPECT_NEAR(valueOf(viewFrom(world, {deadSea}, {500})).site.ground.metres, -420, 1e-6);
}

// The coast of the Landes runs north and south at 1.25° W.
TEST_F(GroundTest, OmittedSeaReachesTheShoreButAVoidOnLandStaysUnknown) {
  const LatLon beach = latLon(44.4, -1.265);
  const auto coast = [](int x, int y, int) {
    return x < 300 || (x >= 312 && x < 316 && std::abs(y - 300) < 5) ? -9999 : 5;
  };
  const World world = open({dem(inUtm(beach, 600, 30, coast))});
  const LatLon site = eastOf(beach, 100);
  const SiteView view = valueOf(viewFrom(world, {site}, {4000}));
  for (const auto& [metres, verdict] :
       {std::pair(-300.0, kVisible), {-3500.0, kVisible}, {800.0, kUnknown}}) {
    EXPECT_EQ(verdictOf(world, site, eastOf(site, metres)), verdict) << metres;
    EXPECT_EQ(verdictAt(view, eastOf(site, metres)), verdict) << metres;
  }
}

TEST_F(GroundTest, OnlySourcesThatTouchTheAreaAreMixed) {
  const auto wall = [](int x, int, int) { return x == 30 ? 560 : 510; };
  const std::string fine = dem(inUtm(eastOf(kPlain, 1500), 60, 10, wall));
  const std::string coarse = dem(inDegrees(kPlain, 100, 0.001, level(500)));
  const World world = open({fine, coarse});

  const SiteView near = valueOf(viewFrom(world, {kPlain}, {1000}));
  EXPECT_FALSE(near.ground->facts().resampled);
  EXPECT_THAT(near.ground->facts().sources, testing::ElementsAre(coarse));

  const StatedSite mast{kPlain, {30, Datum::kGround}};
  const SiteView far = valueOf(viewFrom(world, mast, {2500}));
  EXPECT_TRUE(far.ground->facts().resampled);
  EXPECT_THAT(far.ground->facts().sources, testing::ElementsAre(fine, coarse));
  EXPECT_NEAR(far.ground->cellMetres(), 10, 0.01);
  for (const auto& [metres, verdict] :
       {std::pair(1400.0, kVisible), {2200.0, kHidden}, {-2200.0, kVisible}}) {
    const LosReport report = valueOf(lineOfSight(world, {mast, {eastOf(kPlain, metres)}}));
    EXPECT_TRUE(report.ground->hasSameCells(*far.ground));
    EXPECT_EQ(report.line.verdict, verdict) << metres;
    EXPECT_EQ(verdictAt(far, eastOf(kPlain, metres)), verdict) << metres;
  }

  World ordered = world;
  ordered.finestOnTop = false;
  EXPECT_EQ(verdictAt(valueOf(viewFrom(ordered, mast, {2500})), eastOf(kPlain, 2200)), kVisible);
}

TEST_F(GroundTest, ResamplingKeepsASlope) {
  const auto slope = [](int x, int y, int) { return 500 + 2 * x - y; };
  const World world =
      open({dem(inUtm(kPlain, 20, 10, level(0))), dem(inDegrees(kPlain, 100, 0.001, slope))});
  const Disc disc{kPlain, 3000};
  const SharedGround ground = valueOf(groundAround(world, {&disc, 1}));
  EXPECT_NEAR(valueOf(groundHeightAt(*ground, latLon(48.11, 11.12))), 500 + 2 * 69.5 - 39.5, 0.01);
}

TEST_F(GroundTest, AGridInDegreesIsResampledAtThePole) {
  const World world = open({dem({.width = 720,
                                 .height = 100,
                                 .transform = {{-180, 0.5, 0, -89, 0, -0.01}},
                                 .value = level(2800)})});
  const SiteView view =
      valueOf(viewFrom(world, {latLon(-89.9, 170), {100, Datum::kGround}}, {30e3}));
  EXPECT_TRUE(view.ground->facts().resampled);
  EXPECT_NEAR(view.viewshed.visibleSquareMetres / (std::numbers::pi * 30e3 * 30e3), 1, 0.02);
}

TEST_F(GroundTest, TilesAreTakenOnTheirOwnGrid) {
  const TileKey key = tileAt(kPlain, 12);
  Image image(kTileSize, kTileSize);
  for (int i = 0; i < kTileSize * kTileSize; ++i)
    image.pixels[i] = {130, static_cast<std::uint8_t>(i % kTileSize / 8 + i / kTileSize % 3), 0,
                       255};
  write(fmt::format("tiles/12/{}/{}.png", key.x, key.y), *encodePng(image));
  const World world = open({"terrarium:" + (folder / "tiles").string()});
  const LatLon centre = placeInTile(key, glm::dvec2(100.5, 50.5) / 256.0);
  const SiteView view = valueOf(viewFrom(world, {centre}, {1000}));
  EXPECT_FALSE(view.ground->facts().resampled);
  EXPECT_EQ(view.ground->mapping().crs, "EPSG:3857");
  EXPECT_NEAR(view.ground->cellMetres(), 25.5, 0.1);
  EXPECT_NEAR(view.site.ground.metres, 512 + 12 + 2, 1e-4);
}

TEST_F(GroundTest, ThePlainReaderReadsWhatGdalDoes) {
  const auto rough = [](int x, int y, int) {
    return (x + y) % 97 == 0 ? -9999 : 500 + (x * 37 + y * y) % 91 / 4.0;
  };
  const std::vector<std::vector<std::string>> forms{
      {"-co", "TILED=YES", "-co", "COMPRESS=DEFLATE", "-co", "PREDICTOR=3"},
      {"-ot", "Int16", "-co", "COMPRESS=LZW", "-co", "PREDICTOR=2"},
      {"-co", "COMPRESS=ZSTD", "-co", "PREDICTOR=2", "-a_nodata", "none"},
      {"-ot", "Int16", "-mo", "AREA_OR_POINT=Point"}};
  for (std::size_t i = 0; i < forms.size(); ++i) {
    TestRaster raster =
        i % 2 == 0 ? inUtm(kPlain, 301, 20, rough) : inDegrees(kPlain, 301, 0.0002, rough);
    raster.options = forms[i];
    const std::string path = dem(raster);
    std::array<OwnGrid, 2> grids;
    for (const bool plain : {false, true}) {
      options.forAnalysis = plain;
      grids[plain] = open({path}).opened.at(0).grid.value();
      ASSERT_EQ(grids[plain].mapping.crs.starts_with("EPSG:"), plain) << i;
    }
    for (const int reduction : {0, 1}) {
      const auto cellsOf = [&](const OwnGrid& grid) {
        const int side = 301 >> reduction;
        return valueOf(grid.heights->read({0, 0, side, side}, reduction, Fidelity::kExact, {}))
            .cells.pixels;
      };
      EXPECT_THAT(cellsOf(grids[1]),
                  testing::Pointwise(testing::NanSensitiveFloatEq(), cellsOf(grids[0])))
          << i;
    }
    std::array<glm::dvec2, 2> cells{};
    for (const int n : {0, 1}) grids[n].heights->locate({&kPlain, 1}, {&cells[n], 1});
    EXPECT_LT(glm::distance(cells[0], cells[1]), 1e-6) << i;
  }
}

TEST_F(GroundTest, SnapsToTheHighestGroundNearby) {
  const auto peaks = [](int x, int y, int) {
    return x == 53 && y == 50 ? 520 : x == 70 && y == 50 ? 600 : 500;
  };
  const World world = open({dem(inUtm(kPlain, 101, 20, peaks))});
  const Site site = valueOf(viewFrom(world, {.place = kPlain, .snapMetres = 100}, {500})).site;
  EXPECT_NEAR(site.eye.metres, 522, 1e-3);
  EXPECT_NEAR(site.movedMetres, 60, 0.1);
  EXPECT_EQ(valueOf(viewFrom(world, {.place = kPlain, .snapMetres = 50}, {500})).site.place,
            kPlain);
}

TEST_F(GroundTest, AKeptReliefAndACoarseGridGiveTheSameView) {
  const auto ridge = [](int x, int, int) { return 500 + std::max(0, 40 - 2 * std::abs(x - 260)); };
  const World world = open({dem(inUtm(kPlain, 400, 20, ridge))});
  ReliefKeeper keeper;
  for (const double metres : {0.0, 200.0, 1100.0}) {
    const StatedSite site{eastOf(kPlain, -metres)};
    const SiteView fresh = valueOf(viewFrom(world, site, {2500}));
    EXPECT_TRUE(valueOf(viewFrom(world, site, {2500}, {}, &keeper)).viewshed.cells ==
                fresh.viewshed.cells);
    const SiteView coarse = valueOf(viewFrom(world, site, {2500}, {.cellMetres = 100}, &keeper));
    EXPECT_NEAR(coarse.ground->cellMetres(), 80, 0.1);
    EXPECT_NEAR(coarse.viewshed.visibleSquareMetres / fresh.viewshed.visibleSquareMetres, 1, 0.03);
  }
}

TEST_F(GroundTest, ATargetAboveTheEllipsoidFollowsTheGeoid) {
  const World world = open({dem(inDegrees(kAtlantic, 200, 0.004, level(0)))});
  const StatedHeight target{world.body.geoid.seaLevel(kAtlantic).metres + 30, Datum::kEllipsoid};
  const SiteView view =
      valueOf(viewFrom(world, {kAtlantic}, {.outerMetres = 35e3, .target = target}));
  const Window& window = view.viewshed.window;
  for (int x = 2; x < window.width - 2; ++x) {
    const int row = window.y + window.height / 2;
    const glm::dvec2 cell(window.x + x + 0.5, row + 0.5);
    const LosReport report =
        valueOf(lineOfSight(world, {{kAtlantic}, {view.ground->placesOf({&cell, 1})[0], target}}));
    if (report.profile.metres > 34e3) continue;
    EXPECT_EQ(view.viewshed.cells.at(x, window.height / 2), report.line.verdict) << x;
  }
}

}  // namespace
}  // namespace tellurion
