// Several files as one grid, and grids reduced.
#include <fmt/core.h>

#include <cmath>
#include <thread>

#include "io/test_fixture.h"

namespace tellurion {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Mosaics = RastersTest;
using Reductions = RastersTest;
namespace fs = std::filesystem;

// A window of one endless slope.
TestRaster pieceAt(int left, int top, int side = 20) {
  return {.width = side,
          .height = side,
          .transform{{11 + left * 0.001, 0.001, 0, 48.2 - top * 0.001, 0, -0.001}},
          .value = [=](int x, int y, int) { return 500 + left + x + 2 * (top + y); }};
}

void expectSlope(const Raster<float>& cells, int width, int height) {
  ASSERT_EQ(cells.width, width);
  ASSERT_EQ(cells.height, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) ASSERT_EQ(cells.at(x, y), 500 + x + 2 * y) << x << ", " << y;
  }
}

TEST_F(Mosaics, AFolderOfNeighboursIsOneGridWithMoreFilesThanHandles) {
  for (int i = 0; i < 81; ++i) {
    writeRaster(folder / fmt::format("row{}/{}.asc", i / 9, 80 - i),
                pieceAt(i % 9 * 20, i / 9 * 20));
  }
  writeText(folder / "README", "Notes");
  const RasterLayer layer = open(folder.path());
  EXPECT_EQ(layer.files.size(), 81U);
  EXPECT_EQ(layer.name, folder.path());
  expectSlope(cellsOf(layer.heights), 180, 180);
  expectBounds(layer.heights->layout().bounds, {11, 48.02, 11.18, 48.2}, 1e-9);
  EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(Mosaics, SharedEdgesCountOnce) {
  const RasterSet set = valueOf(tryOpen({writeRaster(folder / "a.tif", pieceAt(0, 0, 21)),
                                         writeRaster(folder / "b.tif", pieceAt(20, 0, 21))}));
  ASSERT_EQ(set.layers.size(), 1U);
  expectSlope(cellsOf(set.layers[0].heights), 41, 21);
  EXPECT_EQ(cellsOf(set.layers[0].heights, 3).at(2, 0), 500 + 19.5 + 7);
}

TEST_F(Mosaics, OnlyNeighboursOnOneGridAreJoined) {
  const std::string first = writeRaster(folder / "first.tif", pieceAt(0, 0));
  TestRaster shifted = pieceAt(20, 0);
  (*shifted.transform)[3] += 0.0005;
  for (const TestRaster& other : {pieceAt(25, 0), pieceAt(0, 0), shifted}) {
    EXPECT_EQ(valueOf(tryOpen({first, writeRaster(folder / "other.tif", other)})).layers.size(),
              2U);
  }
}

TEST_F(Mosaics, AreNamedAfterTheirPartOfAFolder) {
  writeRaster(folder / "pair/a1.tif", pieceAt(0, 0));
  writeRaster(folder / "pair/a2.tif", pieceAt(20, 0));
  writeRaster(folder / "single.tif", pieceAt(90, 0));
  EXPECT_THAT(valueOf(tryOpen({folder.path()})).layers,
              ElementsAre(testing::Field(&RasterLayer::name, (folder / "pair").string()),
                          testing::Field(&RasterLayer::name, (folder / "single.tif").string())));
}

TEST_F(Mosaics, OutliveTheThreadThatOpenedThem) {
  const std::string path = writeRaster(
      folder / "a.tif", {.crs = "EPSG:26716", .transform{{44e4, 30, 0, 464e4, 0, -30}}});
  const LatLon chicago = latLon(41.905, -87.71);
  RasterLayer layer;
  glm::dvec2 first;
  std::thread([&] { layer = open(path); }).join();
  std::thread([&] { first = cellAt(layer.heights, chicago); }).join();
  EXPECT_EQ(cellAt(layer.heights, chicago), first);
  EXPECT_THAT(first, IsNear(32, 24, 24));
  EXPECT_EQ(cellsOf(layer.heights).at(0, 0), 500);
}

TEST_F(Mosaics, JoinAcrossTheAntimeridian) {
  writeRaster(folder / "e179.tif", {.transform{{179, 1.0 / 64, 0, 1, 0, -1.0 / 48}}});
  writeRaster(folder / "w180.tif", {.transform{{-180, 1.0 / 64, 0, 1, 0, -1.0 / 48}}});
  expectBounds(open(folder.path()).heights->layout().bounds, {179, 0, 181, 1}, 1e-9);
}

TEST_F(Mosaics, ZipsOpenAloneInFoldersAndInZips) {
  const auto zipped = [&](const char* name, int left) {
    writeRaster(folder / "t.asc", pieceAt(left, 0));
    return writeZip(folder / "zips" / name, {{"data/t.asc", readText(folder / "t.asc")},
                                             {"data/t.prj", readText(folder / "t.prj")},
                                             {"__MACOSX/data/._t.asc", "x"}});
  };
  const std::string west = zipped("west.zip", 0);
  const std::string east = zipped("east.ZIP", 20);
  expectSlope(cellsOf(open(west).heights), 20, 20);
  expectSlope(cellsOf(open(folder / "zips").heights), 40, 20);
  const std::string both =
      writeZip(folder / "both.zip", {{"w.zip", readText(west)}, {"e.zip", readText(east)}});
  expectSlope(cellsOf(open(both).heights), 40, 20);
  EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(Mosaics, ArchivesPastALimitAreRefused) {
  EXPECT_THAT(refusal(writeZip(folder / "up.zip", {{"a/../../b.tif", "x"}})),
              HasSubstr("outside itself"));

  std::string large = readText(writeZip(folder / "3.zip", {{"a", "x"}, {"b", "x"}, {"c", "x"}}));
  // The size unpacked is 24 bytes into each entry of the central directory.
  for (auto at = large.find("PK\1\2"); at != std::string::npos; at = large.find("PK\1\2", at + 1)) {
    large[at + 27] = '\xf0';
  }
  EXPECT_THAT(refusal(writeText(folder / "large.zip", large)), HasSubstr("8 GiB"));
  EXPECT_THAT(refusal(writeText(folder / "cut.zip", large.substr(0, 50))), HasSubstr("cut short"));

  std::vector<std::pair<std::string, std::string>> entries;
  entries.reserve(1000);
  for (int i = 0; i < 1000; ++i) entries.emplace_back(fmt::format("{}.txt", i), "");
  const std::string thousand = readText(writeZip(folder / "thousand.zip", entries));
  entries.clear();
  for (int i = 0; i < 101; ++i) entries.emplace_back(fmt::format("{}.zip", i), thousand);
  EXPECT_THAT(refusal(writeZip(folder / "many.zip", entries)), HasSubstr("100,000 entries"));
}

TEST_F(Mosaics, ABrokenFileInAFolderIsLeftOutWithAWarning) {
  writeRaster(folder / "good.tif");
  fs::resize_file(writeRaster(folder / "bad.tif"), 1000);
  EXPECT_EQ(open(folder.path()).files.size(), 1U);
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("bad.tif"), HasSubstr("cut short"))));
}

TEST_F(Mosaics, DamageMetLaterFailsHeightsButSparesTheRestOfAReduction) {
  writeRaster(folder / "a.asc", pieceAt(0, 0));
  fs::resize_file(writeRaster(folder / "b.asc", pieceAt(20, 0)), 400);
  const auto grid = open(folder.path()).heights;
  EXPECT_THAT(errorOf(grid->read({30, 18, 2, 2}, 0, Fidelity::kExact, {})).message,
              HasSubstr("b.asc"));
  EXPECT_EQ(cellsOf(grid, 1).at(0, 0), 501.5);
  EXPECT_TRUE(std::isnan(cellsOf(grid, 2).at(9, 4)));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("b.asc")));
}

TEST_F(Mosaics, SidecarsAreListedAndNoneIsWritten) {
  const std::string path = writeRaster(folder / "t.asc");
  const auto count = [&] { return std::distance(fs::directory_iterator(folder.path()), {}); };
  const auto before = count();
  {
    const RasterSet set = valueOf(tryOpen({path}));
    EXPECT_THAT(set.files, testing::IsSupersetOf({folder / "t.asc", folder / "t.prj"}));
    cellsOf(set.layers.at(0).heights, 3);
  }
  EXPECT_EQ(count(), before);
}

double rough(int x, int y, int) {
  return (x / 7 + y / 5) % 9 == 0 ? -32768 : 400 + (x * 31 + y * 17 + x * y) % 211;
}

double meanOfBlock(int x, int y, int reduction, int width, int height) {
  double total = 0;
  double count = 0;
  for (int j = y << reduction; j < std::min((y + 1) << reduction, height); ++j) {
    for (int i = x << reduction; i < std::min((x + 1) << reduction, width); ++i) {
      if (rough(i, j, 0) < 0) continue;
      total += rough(i, j, 0);
      ++count;
    }
  }
  return total / count;
}

TEST_F(Reductions, AreMeansOfKnownCellsOnAnyThread) {
  for (const char* layout : {"TILED=YES", "TILED=NO"}) {
    const auto grid = generate({.width = 1301,
                                .height = 703,
                                .type = "Int16",
                                .crs = "EPSG:27700",
                                .transform{{3e5, 50, 0, 5e5, 0, -50}},
                                .value = rough,
                                .options = {"-co", layout}})
                          .heights;
    const glm::dvec2 located = cellAt(grid, latLon(54.3, -3));
    std::vector<std::jthread> readers;
    for (const int reduction : {11, 6, 5, 3, 2, 1}) {
      readers.emplace_back([&, reduction] {
        EXPECT_EQ(cellAt(grid, latLon(54.3, -3)), located);
        const auto read =
            valueOf(grid->read(wholeOf(*grid, reduction), reduction, Fidelity::kDraft, {}));
        EXPECT_EQ(read.fidelity, Fidelity::kExact);
        for (int y = 0; y < read.cells.height; ++y) {
          for (int x = 0; x < read.cells.width; ++x) {
            const double expected = meanOfBlock(x, y, reduction, 1301, 703);
            const float actual = read.cells.at(x, y);
            ASSERT_TRUE(std::isnan(expected) ? std::isnan(actual)
                                             : std::abs(actual - expected) < 1e-3)
                << x << ", " << y << " at " << reduction;
          }
        }
      });
    }
  }
}

TEST_F(Reductions, AverageColoursInLinearLight) {
  const auto grid =
      generate({.type = "Byte",
                .value = [](int x, int y, int) { return y % 2 == 1 ? 9 : x % 2 * 255; },
                .options = {"-a_nodata", "9"}})
          .colours;
  // Half of white is 188 in sRGB, and half of the cells are void.
  for (const int reduction : {1, 4, 6}) {
    EXPECT_THAT(cellsOf(grid, reduction).at(0, 0),
                testing::FieldsAre(188, 188, 188, testing::AnyOf(127, 128)));
  }
}

// Just past the size that is always read whole.
TestRaster largeSlope(std::vector<std::string> options) {
  return {.width = 4200,
          .height = 4100,
          .type = "Int16",
          .transform{{11, 1e-4, 0, 48.2, 0, -1e-4}},
          .value = [](int x, int y, int) { return x + y; },
          .options = std::move(options)};
}

TEST_F(Reductions, OfALargeFileAreDraftsUntilItIsReadAndThenNeedItNoMore) {
  for (const char* layout : {"TILED=YES", "TILED=NO"}) {
    const std::string path = writeRaster(folder / "large.tif", largeSlope({"-co", layout}));
    const auto grid = open(path).heights;
    const Window window = wholeOf(*grid, 5);
    const auto draft = valueOf(grid->read(window, 5, Fidelity::kDraft, {}));
    EXPECT_EQ(draft.fidelity, Fidelity::kDraft);
    EXPECT_NEAR(draft.cells.at(100, 50), 150 * 32 + 31, 0.01);

    std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(errorOf(grid->read(window, 5, Fidelity::kExact, stop.get_token())).kind,
              ErrorKind::kCancelled);

    EXPECT_FLOAT_EQ(cellsOf(grid, 13).at(0, 0), 4149);
    fs::resize_file(path, 0);
    for (int reduction = 12; reduction >= 2; --reduction) {
      const auto read =
          valueOf(grid->read(wholeOf(*grid, reduction), reduction, Fidelity::kDraft, {}));
      EXPECT_EQ(read.fidelity, Fidelity::kExact);
      EXPECT_FLOAT_EQ(read.cells.at(0, 0), static_cast<float>((1 << reduction) - 1));
    }
    EXPECT_THAT(warnings, ElementsAre());
  }
}

TEST_F(Reductions, OfALargeFileComeFromItsOverviews) {
  const auto grid =
      generate(largeSlope({"-of", "COG", "-co", "COMPRESS=NONE", "-co", "RESAMPLING=NEAREST"}))
          .heights;
  for (const int reduction : {1, 3, 7}) {
    const Window last{(4200 >> reduction) - 1, (4100 >> reduction) - 1, 1, 1};
    const auto read = valueOf(grid->read(last, reduction, Fidelity::kDraft, {}));
    EXPECT_EQ(read.fidelity, Fidelity::kExact);
    EXPECT_NEAR(read.cells.at(0, 0), ((last.x + last.y + 1) << reduction) - 1, 2 << reduction);
  }
  // The mean would be 1; the overview holds one of the four cells.
  EXPECT_EQ(cellsOf(grid, 1).at(0, 0), 0);
}

}  // namespace
}  // namespace tellurion
