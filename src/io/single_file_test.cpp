// Where one file's cells lie, and what they hold.
#include <gdal.h>
#include <GeographicLib/UTMUPS.hpp>

#include <cmath>

#include "io/test_fixture.h"

namespace tellurion {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Placing = RastersTest;
using Heights = RastersTest;
using Colours = RastersTest;
using Refusals = RastersTest;

LatLon fromUtm(int zone, bool north, double easting, double northing) {
  LatLon place;
  GeographicLib::UTMUPS::Reverse(zone, north, easting, northing, place.lat.degrees,
                                 place.lon.degrees);
  return place;
}

TEST_F(Placing, DegreesInAnyTurn) {
  const auto grid = generate({}).heights;
  expectBounds(grid->layout().bounds, {11, 48.152, 11.064, 48.2}, 1e-9);
  EXPECT_NEAR(grid->layout().cellMetres, (111.2 + 74.4) / 2, 0.1);
  for (const double turn : {-720, 0, 360}) {
    EXPECT_THAT(cellAt(grid, latLon(48.1895, 11.0205 + turn)), IsNear(20.5, 10.5, 1e-6));
  }
}

TEST_F(Placing, RotatedAndSouthUpUtmAgreesWithGeographicLib) {
  const auto rotated = generate({.crs = "EPSG:32718", .transform{{6e5, 24, 18, 48e5, 18, -24}}});
  EXPECT_THAT(cellAt(rotated.heights, fromUtm(18, false, 6e5 + 240 + 360, 48e5 + 180 - 480)),
              IsNear(10, 20, 1e-4));
  EXPECT_NEAR(rotated.heights->layout().cellMetres, 30, 0.02);
  const auto southUp = generate({.crs = "EPSG:32632", .transform{{6e5, 30, 0, 53e5, 0, 30}}});
  const LatLon place = fromUtm(32, true, 6e5 + 300, 53e5 + 600);
  EXPECT_THAT(cellAt(southUp.heights, place), IsNear(10, 20, 1e-4));
  EXPECT_TRUE(southUp.heights->layout().bounds.contains(place));
}

TEST_F(Placing, BritishGridTakesItsDatumShift) {
  // The Ordnance Survey's worked example, Caister water tower; unshifted it is 130 m away.
  const auto grid = generate({.crs = "EPSG:27700", .transform{{651400, 1, 0, 313200, 0, -1}}});
  EXPECT_THAT(cellAt(grid.heights, latLon(52.658007833, 1.716073972)), IsNear(9.8, 22.5, 5));
}

TEST_F(Placing, PixelIsPointKeepsItsCentres) {
  const auto grid = generate({.options = {"-mo", "AREA_OR_POINT=Point"}}).heights;
  EXPECT_THAT(cellAt(grid, latLon(48.1995, 11.0005)), IsNear(0.5, 0.5, 1e-6));
}

TEST_F(Placing, WorldFromZeroTo360Wraps) {
  const auto grid = generate({.width = 72, .height = 36, .transform{{0, 5, 0, 90, 0, -5}}}).heights;
  EXPECT_TRUE(grid->layout().wrapsAround);
  EXPECT_EQ(grid->layout().bounds, Bounds{});
  EXPECT_THAT(cellAt(grid, latLon(0, -10)), IsNear(70, 18, 1e-9));
}

TEST_F(Placing, AcrossTheAntimeridian) {
  const auto degrees = generate({.transform{{179, 1.0 / 32, 0, 1, 0, -1.0 / 32}}}).heights;
  expectBounds(degrees->layout().bounds, {179, -0.5, 181, 1}, 1e-9);
  EXPECT_THAT(cellAt(degrees, latLon(0, -179.5)), IsNear(48, 32, 1e-9));

  const double degree = 6378137 * kRadiansPerDegree;
  const auto mercator = generate(
      {.crs = "EPSG:3857", .transform{{179 * degree, degree / 32, 0, degree, 0, -degree / 32}}});
  EXPECT_NEAR(mercator.heights->layout().bounds.east, 181, 1e-9);
  EXPECT_THAT(cellAt(mercator.heights, latLon(0, -179.5)), IsNear(48, 32, 1e-6));
}

TEST_F(Placing, AroundAPole) {
  const auto grid = generate({.crs = "EPSG:32761", .transform{{1.7e6, 1e4, 0, 2.2e6, 0, -1e4}}});
  const LatLon corner = fromUtm(0, false, 1.7e6 + 64e4, 2.2e6 - 48e4);
  expectBounds(grid.heights->layout().bounds, {-180, -90, 180, corner.lat.degrees}, 1e-6);
  EXPECT_THAT(cellAt(grid.heights, corner), IsNear(64, 48, 1e-6));
  EXPECT_THAT(cellAt(grid.heights, latLon(-90, 77)), IsNear(30, 20, 1e-6));
}

TEST_F(Placing, ByControlPointsAlone) {
  const auto grid =
      generate({.crs = "",
                .transform = {},
                .options = {"-a_srs", "EPSG:4326", "-gcp", "0", "0", "11", "48", "-gcp", "64", "0",
                            "11.64", "48.064", "-gcp", "0", "48", "11", "47.52"}});
  EXPECT_THAT(cellAt(grid.heights, latLon(47.81, 11.1)), IsNear(10, 20, 1e-6));
}

TEST_F(Placing, TheOptionSuppliesASystemButNeverOverridesOne) {
  const std::string bare = writeRaster(folder / "bare.tif", {.crs = ""});
  EXPECT_THAT(refusal(bare), AllOf(HasSubstr("bare.tif"), HasSubstr("--crs")));
  options.crs = "4326";
  EXPECT_NEAR(open(bare).heights->layout().bounds.west, 11, 1e-9);
  EXPECT_THAT(refusal(writeRaster(folder / "metres.tif",
                                  {.crs = "", .transform{{6e5, 30, 0, 53e5, 0, -30}}})),
              AllOf(HasSubstr("off the Earth"), HasSubstr("--crs")));
  options.crs = "EPSG:27700";
  EXPECT_NEAR(generate({}).heights->layout().bounds.west, 11, 1e-9);
  options.crs = "EPSG:0";
  EXPECT_EQ(errorOf(tryOpen({bare})).kind, ErrorKind::kUsage);
}

TEST_F(Heights, ScaleOffsetAndNodata) {
  const auto cells =
      cellsOf(generate({.type = "UInt16",
                        .options = {"-a_scale", "0.5", "-a_offset", "-100", "-a_nodata", "501"}})
                  .heights);
  EXPECT_EQ(cells.at(0, 0), 150);
  EXPECT_TRUE(std::isnan(cells.at(1, 0)));
  EXPECT_EQ(cells.at(10, 20), 175);
}

TEST_F(Heights, CustomaryVoidsNeedNoDeclaration) {
  for (const double marker : {-32768.0, -9999.0, -3.4028234e38, std::nan("")}) {
    const auto cells = cellsOf(
        generate({.value = [=](int x, int, int) { return x == 3 ? marker : 500; }}).heights);
    EXPECT_TRUE(std::isnan(cells.at(3, 0))) << marker;
    EXPECT_EQ(cells.at(4, 0), 500);
  }
  const auto trench = generate({.value = [](int x, int, int) { return -9990 - x; }});
  EXPECT_EQ(cellsOf(trench.heights).at(9, 0), -9999);
}

TEST_F(Heights, AMaskHidesCells) {
  const auto cells = cellsOf(
      generate({.bands = 2,
                .value = [](int x, int, int band) { return band == 0 ? 500
                                                           : x < 5   ? 0
                                                                     : 255; },
                .options = {"-b", "1", "-mask", "2"}})
          .heights);
  EXPECT_TRUE(std::isnan(cells.at(4, 0)));
  EXPECT_EQ(cells.at(5, 0), 500);
}

TEST_F(Heights, StatedUnitsOutrankTheOption) {
  EXPECT_FALSE(generate({}).assumedMetres.empty());
  options.metresPerVerticalUnit = 0.1;
  const RasterLayer supplied = generate({});
  EXPECT_FLOAT_EQ(cellsOf(supplied.heights).at(0, 0), 50);
  EXPECT_TRUE(supplied.assumedMetres.empty());
  const auto feet = generate({.edit = [](void* band) { GDALSetRasterUnitType(band, "ft"); }});
  EXPECT_FLOAT_EQ(cellsOf(feet.heights).at(0, 0), 152.4F);
  const auto surveyFeet = generate({.crs = "EPSG:4269+6360"});
  EXPECT_FLOAT_EQ(cellsOf(surveyFeet.heights).at(0, 0), 152.400305F);
  const auto depths = generate({.crs = "EPSG:4326+5715"});
  EXPECT_FLOAT_EQ(cellsOf(depths.heights).at(0, 0), -500);
}

TEST_F(Heights, EllipsoidalHeightsComeToSeaLevel) {
  options.geoid = valueOf(Geoid::egm96());
  const auto atNullIsland = [&](const char* crs) {
    return cellsOf(
               generate({.crs = crs, .transform{{-0.0205, 0.001, 0, 0.0105, 0, -0.001}}}).heights)
        .at(20, 10);
  };
  // There, EGM96 is 17.16 m above WGS84.
  EXPECT_NEAR(atNullIsland("EPSG:4979"), 540 - 17.16, 0.01);
  EXPECT_EQ(atNullIsland("EPSG:4326"), 540);
  options.datum = Datum::kEllipsoid;
  EXPECT_NEAR(atNullIsland("EPSG:4326"), 540 - 17.16, 0.01);
  EXPECT_EQ(atNullIsland("EPSG:4326+5773"), 540);
}

TEST_F(Heights, AreToldFromPictures) {
  const auto speckle = [](int x, int y, int) { return 9000 + (x * x * 7919 + y * 104729) % 5000; };
  EXPECT_TRUE(generate({.type = "Int16"}).heights);
  EXPECT_TRUE(generate({.type = "UInt16"}).heights);
  EXPECT_TRUE(generate({.type = "UInt16", .value = speckle}).colours);
  EXPECT_TRUE(generate({.type = "Byte"}).colours);
  EXPECT_TRUE(generate({.bands = 3}).colours);
  options.kind = LayerKind::kElevation;
  EXPECT_TRUE(generate({.type = "Byte"}).heights);
}

TEST_F(Colours, GreyPalettedAndMistagged) {
  const auto byColumn = [](int x, int, int band) { return x + 50 * band; };
  EXPECT_EQ(cellsOf(generate({.type = "Byte", .value = byColumn}).colours).at(7, 0),
            (Rgba{7, 7, 7, 255}));

  const auto withPalette = [](void* band) {
    GDALColorTableH table = GDALCreateColorTable(GPI_RGB);
    const GDALColorEntry entry{10, 20, 30, 255};
    GDALSetColorEntry(table, 7, &entry);
    GDALSetRasterColorTable(band, table);
    GDALDestroyColorTable(table);
  };
  EXPECT_EQ(
      cellsOf(generate({.type = "Byte", .value = byColumn, .edit = withPalette}).colours).at(7, 0),
      (Rgba{10, 20, 30, 255}));

  const auto tagged = [&](int bands, const std::vector<std::string>& tags) {
    return cellsOf(generate({.bands = bands, .type = "Byte", .value = byColumn, .options = tags})
                       .colours)
        .at(7, 0);
  };
  EXPECT_EQ(tagged(3, {"-co", "PHOTOMETRIC=MINISBLACK"}), (Rgba{7, 57, 107, 255}));
  EXPECT_EQ(tagged(3, {"-colorinterp", "blue,green,red"}), (Rgba{107, 57, 7, 255}));
  // This fourth band varies like infrared, and is nowhere opaque.
  EXPECT_EQ(tagged(4, {"-colorinterp", "red,green,blue,alpha"}), (Rgba{7, 57, 107, 255}));
}

TEST_F(Colours, AlphaAndNodataAreTransparent) {
  const auto alpha =
      cellsOf(generate({.bands = 4,
                        .type = "Byte",
                        .value = [](int x, int,
                                    int band) { return band < 3 ? 90 : std::min(x * 128, 255); },
                        .options = {"-colorinterp", "red,green,blue,alpha"}})
                  .colours);
  EXPECT_EQ(alpha.at(0, 0).a, 0);
  EXPECT_EQ(alpha.at(1, 0), (Rgba{90, 90, 90, 128}));

  const auto collar = cellsOf(generate({.bands = 3,
                                        .type = "Byte",
                                        .value = [](int x, int, int band) { return x * band; },
                                        .options = {"-a_nodata", "0"}})
                                  .colours);
  EXPECT_EQ(collar.at(0, 0).a, 0);
  EXPECT_EQ(collar.at(1, 0), (Rgba{0, 1, 2, 255}));
}

TEST_F(Colours, SixteenBitsAreStretchedPastOutliers) {
  const auto image =
      cellsOf(generate({.bands = 3,
                        .type = "UInt16",
                        .value = [](int x, int y,
                                    int) { return x == 5 && y == 5 ? 60000 : 7000 + 20 * x; }})
                  .colours);
  EXPECT_EQ(image.at(0, 0), (Rgba{0, 0, 0, 255}));
  EXPECT_NEAR(image.at(32, 0).g, 128, 4);
  EXPECT_EQ(image.at(63, 0), (Rgba{255, 255, 255, 255}));
}

TEST_F(Colours, AnUndeclaredCollarIsTransparent) {
  const auto scene = [](int x, int y, int) { return y > 30 ? 0 : 7000 + x; };
  const auto image = cellsOf(generate({.bands = 3, .type = "UInt16", .value = scene}).colours);
  EXPECT_EQ(image.at(0, 30).a, 255);
  EXPECT_EQ(image.at(0, 31).a, 0);
}

TEST_F(Colours, ComeFromMbtilesToo) {
  SKIP_WITHOUT_TEST_DATA();
  const auto grid = open(testData("tiles/world_countries.mbtiles")).colours;
  EXPECT_TRUE(gridOf(grid).layout().wrapsAround);
  const glm::ivec2 chad(cellAt(grid, latLon(15, 20)));
  const glm::ivec2 ocean(cellAt(grid, latLon(-10, -20)));
  const Image image = cellsOf(grid, 4);
  EXPECT_EQ(image.at(chad.x / 16, chad.y / 16).a, 255);
  EXPECT_EQ(image.at(ocean.x / 16, ocean.y / 16).a, 0);
}

TEST_F(Colours, CreditComesFromTheCopyrightTag) {
  EXPECT_EQ(generate({.options = {"-mo", "TIFFTAG_COPYRIGHT=© A. Surveyor"}}).credit,
            "© A. Surveyor");
}

TEST_F(Refusals, FilesCutShortAreKnownAtOpening) {
  const TestRaster noisy{
      .width = 300, .height = 300, .type = "Byte", .value = [](int x, int y, int) {
        return (x * x + y * y * 7) % 251;
      }};
  for (const char* name : {"a.tif", "a.png", "a.jpg", "a.asc", "a.bil"}) {
    const std::string path = writeRaster(folder / name / name, noisy);
    const auto size = std::filesystem::file_size(path);
    for (const auto kept : {size * 9 / 10, size / 2, std::uintmax_t{12}}) {
      std::filesystem::resize_file(path, kept);
      EXPECT_THAT(refusal(path), AllOf(HasSubstr(name), HasSubstr("damaged"))) << kept;
    }
    std::filesystem::resize_file(path, 0);
    EXPECT_THAT(refusal(path), AllOf(HasSubstr(name), HasSubstr("empty")));
  }
}

TEST_F(Refusals, ATextGridThatLacksManyRowsDoesNotHang) {
  const std::string path = writeRaster(folder / "tall.asc", {.height = 2000});
  std::filesystem::resize_file(path, 1000);
  EXPECT_THAT(refusal(path), HasSubstr("cut short"));
}

TEST_F(Refusals, NameTheCause) {
  EXPECT_EQ(errorOf(tryOpen({folder / "absent.tif"})).kind, ErrorKind::kMissing);
  EXPECT_THAT(refusal(writeText(folder / "hill.raw", std::string(512, 'x'))), HasSubstr("RAW"));
  EXPECT_THAT(refusal(writeText(folder / "notes.doc", "Notes")), HasSubstr("not a raster"));
  EXPECT_THAT(refusal(writeRaster(folder / "photo.tif", {.crs = "", .transform = {}})),
              HasSubstr("no position"));
  EXPECT_THAT(refusal(writeRaster(folder / "mars.tif", {.crs = "IAU_2015:49900"})),
              HasSubstr("radius of 3396.19 km"));
}

}  // namespace
}  // namespace tellurion
