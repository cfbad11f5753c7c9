#include <gmock/gmock.h>

#include <fstream>

#include "engine/area.h"
#include "engine/check/check_text.h"
#include "engine/check/coverage_map.h"
#include "engine/pack_job.h"
#include "geo/geodesic.h"
#include "geo/tiling.h"
#include "io/test_rasters.h"
#include "testing/support.h"
#include "tiles/sqlite.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

// The DEM of writeDem.
constexpr Bounds kDem{11, 48, 11.3, 48.2};

void noWarning(const std::string& message) {
  ADD_FAILURE() << message;
}

class Check : public testing::Test {
 protected:
  std::string writeDem(const std::function<bool(int, int)>& isVoid) {
    return writeRaster(
        folder / "dem.tif",
        {.width = 300,
         .height = 200,
         .value = [&](int x, int y, int) { return isVoid(x, y) ? -9999 : 500 + x * y % 37; },
         .options = {"-a_nodata", "-9999"}});
  }
  std::filesystem::path pack(const std::string& input, const char* name = "a.pack") {
    valueOf(runPack({.inputs = {input}, .output = folder / name}, noWarning));
    return folder / name;
  }
  std::filesystem::path wholePack() {
    return pack(writeDem([](int, int) { return false; }));
  }
  static CheckReport check(const CheckRequest& request) {
    return valueOf(checkPack(request, noWarning));
  }
  static void edit(const std::filesystem::path& file, const std::string& sql) {
    const Database database = openDatabase(file, SQLITE_OPEN_READWRITE);
    ASSERT_EQ(sqlite3_exec(database.get(), sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK)
        << sql;
    ASSERT_GT(sqlite3_changes(database.get()), 0) << sql;
  }

  TemporaryFolder folder;
};

double squareMetresOf(const Bounds& area) {
  return sidesInMetres(area).x * sidesInMetres(area).y;
}

TEST_F(Check, AnOverlayDoesNotPassForAStreetMap) {
  std::ofstream(folder / "sector.geojson")
      << R"({"type": "Polygon", "coordinates": [[[11, 48], [11.3, 48], [11, 48.2], [11, 48]]]})";
  const CheckReport report = check({pack((folder / "sector.geojson").string()), kDem});
  EXPECT_GT(report.verified.tiles, 0U);
  EXPECT_TRUE(report.covers.empty());
  EXPECT_FALSE(report.passed());
}

TEST_F(Check, AWholePackCoversItsOwnBoundsAndNoMore) {
  const auto file = wholePack();
  const CheckReport own = check({file, kDem});
  EXPECT_TRUE(own.passed());
  EXPECT_GT(own.verified.tiles, 4U);
  EXPECT_EQ(own.verified.chunks, 2U);
  ASSERT_EQ(own.covers.at(0).classes.size(), 1U);
  EXPECT_NEAR(own.covers[0].classes[0].metres, 92, 3);
  EXPECT_EQ(verdictText(own), "No damage, and the area is complete.");
  EXPECT_FALSE(check({file, kDem, 14}).passed());

  const CheckReport wider = check({file, Bounds{11, 48, 11.4, 48.2}});
  EXPECT_FALSE(wider.passed());
  EXPECT_NEAR(wider.covers[0].coveredShare(), 0.75, 0.005);
  ASSERT_EQ(wider.covers[0].gaps.size(), 1U);
  const Gap& gap = wider.covers[0].gaps[0];
  EXPECT_EQ(gap.cover, Cover::kMissing);
  EXPECT_NEAR(gap.bounds.west, 11.3, 0.002);
  EXPECT_NEAR(gap.squareMetres / squareMetresOf({11.3, 48, 11.4, 48.2}), 1, 0.02);
}

TEST_F(Check, NamesVoidsLargestFirstAndDrawsThem) {
  const auto file = pack(
      writeDem([](int x, int y) { return (x / 40 == 5 && y / 30 == 2) || (x == 42 && y == 162); }));
  EXPECT_TRUE(check({file}).passed());
  const CheckReport report = check({file, kDem});
  const std::vector<Gap>& gaps = report.covers.at(0).gaps;
  ASSERT_EQ(gaps.size(), 2U);
  EXPECT_EQ(gaps[0].cover, Cover::kVoid);
  EXPECT_LT(courseBetween(gaps[0].bounds.centre(), latLon(48.125, 11.22)).metres, 100);

  EXPECT_NEAR(gaps[0].squareMetres / squareMetresOf({11.2, 48.11, 11.24, 48.14}), 1, 0.02);
  EXPECT_LT(courseBetween(gaps[1].bounds.centre(), latLon(48.0375, 11.0425)).metres, 100);
  EXPECT_THAT(coverText(report.covers[0], true), HasSubstr("Gap 2. Void"));

  const Image map = valueOf(drawCoverageMap(report));
  const auto count = [&](Rgba colour) {
    return static_cast<double>(std::ranges::count(map.pixels, colour));
  };
  EXPECT_NEAR(count({104, 30, 128, 255}) / count({112, 186, 150, 255}), 0.02, 0.004);
}

TEST_F(Check, MissesNoVoidOfOneCell) {
  const auto file = pack(writeDem([](int x, int y) { return x % 23 == 11 && y % 19 == 9; }));
  EXPECT_EQ(check({file, kDem}).covers.at(0).gaps.size(), 13U * 11U);
}

TEST_F(Check, CountsEverestsVoidsAsGdalDoes) {
  SKIP_WITHOUT_TEST_DATA();
  // STATISTICS_VALID_PERCENT, from gdalinfo -stats.
  EXPECT_NEAR(check({pack(testData("dem/mt_everest_90m.tif"))}).covers.at(0).coveredShare(), 0.9092,
              0.001);
}

TEST_F(Check, NothingIsNeededAtSea) {
  const CheckReport report = check({wholePack(), Bounds{-31, 30, -30, 31}});
  EXPECT_TRUE(report.passed());
  EXPECT_EQ(report.covers.at(0).classes.at(0).cover, Cover::kAtSea);
}

TEST_F(Check, FindsEveryKindOfDamage) {
  const auto file = wholePack();
  const Bytes whole = valueOf(readFile(file));
  for (const char* sql : {"DELETE FROM layer_tiles WHERE id = (SELECT max(id) FROM layer_tiles)",
                          "UPDATE layer_tiles SET data = zeroblob(length(data)) WHERE id = (SELECT "
                          "max(id) FROM layer_tiles)",
                          "UPDATE chunks SET data = zeroblob(length(data)) WHERE id = (SELECT "
                          "max(id) FROM chunks)"}) {
    ASSERT_OK(writeFileAtomically(file, whole));
    edit(file, sql);
    const CheckReport report = check({file});
    EXPECT_FALSE(report.passed()) << sql;
    EXPECT_THAT(report.verified.faults, testing::ElementsAre(HasSubstr("a.pack"))) << sql;
  }
  ASSERT_OK(writeFileAtomically(file, ByteSpan(whole).first(whole.size() / 2)));
  const auto cut = checkPack({file}, noWarning);
  EXPECT_TRUE(!cut || !cut->passed());
}

TEST_F(Check, FindsALostTileAndABrokenOneInMbtiles) {
  const auto file =
      pack(writeRaster(folder / "photo.tif",
                       {.width = 900,
                        .height = 600,
                        .bands = 3,
                        .type = "Byte",
                        .transform = {{11, 1 / 3000.0, 0, 48.2, 0, -1 / 3000.0}},
                        .value = [](int x, int y, int band) { return 40 + (x + y * band) % 200; }}),
           "a.mbtiles");
  const CheckReport whole = check({file, kDem});
  EXPECT_TRUE(whole.passed());
  const TileKey lost = tileAt(kDem.centre(), whole.layers.at(0).zooms->last);
  edit(file,
       fmt::format("DELETE FROM tiles WHERE zoom_level = {} AND tile_column = {} AND tile_row = {}",
                   lost.level, lost.x, (1U << lost.level) - 1 - lost.y));
  const CheckReport holed = check({file, kDem});
  EXPECT_EQ(holed.verified.tiles, whole.verified.tiles - 1);
  ASSERT_EQ(holed.covers.at(0).gaps.size(), 1U);
  EXPECT_EQ(holed.covers[0].gaps[0].cover, Cover::kCoarse);
  EXPECT_NEAR(holed.covers[0].gaps[0].squareMetres / squareMetresOf(boundsOf(lost)), 1, 0.02);

  edit(file,
       fmt::format("UPDATE tiles SET tile_data = substr(tile_data, 1, 200) WHERE zoom_level = {} "
                   "AND tile_column = {} AND tile_row = {}",
                   lost.level - 1, lost.x / 2, (1U << (lost.level - 1)) - 1 - lost.y / 2));
  EXPECT_THAT(check({file}).verified.faults,
              testing::ElementsAre(HasSubstr(toString(lost.parent()))));
}

}  // namespace
}  // namespace tellurion
