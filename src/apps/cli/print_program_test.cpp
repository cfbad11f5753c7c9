// Poppler reads the sheets, and GeographicLib says where things belong on them.
#include <GeographicLib/Geodesic.hpp>
#include <GeographicLib/UTMUPS.hpp>
#include <nlohmann/json.hpp>

#include <regex>

#include "apps/cli/test_program.h"
#include "io/test_rasters.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr double kDots = 254;  // Ten to the millimetre.

struct Point {
  double x, y;
};

class PrintProgram : public ProgramTest {
 protected:
  nlohmann::json print(std::vector<std::string> words) {
    if (words[0] == "render") words.emplace_back("-o");
    words.insert(words.end(), {"map.pdf", "--json"});
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    warnings = outcome.err;
    return nlohmann::json::parse(outcome.out)["sheets"];
  }

  std::string poppler(const std::string& command) const {
    const std::string line =
        fmt::format("cd '{}' && {} >read.txt 2>faults.txt", folder.path().string(), command);
    // NOLINTNEXTLINE(bugprone-command-processor): the test writes the command.
    EXPECT_EQ(std::system(line.c_str()), 0);
    EXPECT_EQ(readText(folder / "faults.txt"), "");
    return readText(folder / "read.txt");
  }

  std::string textOf(int page) const {
    std::string text = poppler(fmt::format("pdftotext -raw -f {0} -l {0} map.pdf -", page));
    std::ranges::replace(text, '\n', ' ');
    return text;
  }

  Image picture(int page = 1) const {
    poppler(fmt::format("pdftoppm -r {} -f {} -singlefile -png map.pdf page", kDots, page));
    return valueOf(decodeImage(valueOf(readFile(folder / "page.png"))));
  }

  // In millimetres, of the pixels above the legend that have a colour.
  static Point middleOf(const Image& image, Rgba colour) {
    double x = 0, y = 0, count = 0;
    for (int row = 0; row < image.height * 4 / 5; ++row) {
      for (int column = 0; column < image.width; ++column) {
        const Rgba pixel = image.at(column, row);
        if (std::abs(pixel.r - colour.r) + std::abs(pixel.g - colour.g) +
                std::abs(pixel.b - colour.b) >
            120)
          continue;
        x += column + 0.5;
        y += row + 0.5;
        ++count;
      }
    }
    EXPECT_GT(count, 100);
    return {x / count / 10, y / count / 10};
  }

  static std::string discAt(double lat, double lon, const std::string& colour) {
    std::string ring;
    for (int i = 0; i <= 36; ++i) {
      double y = 0, x = 0;
      GeographicLib::Geodesic::WGS84().Direct(lat, lon, i % 36 * 10, 100, y, x);
      ring += fmt::format("{}[{:.9f},{:.9f}]", i == 0 ? "" : ",", x, y);
    }
    return fmt::format(
        R"({{"type":"Feature","properties":{{"fill":"{0}","stroke":"{0}","fill-opacity":1}},)"
        R"("geometry":{{"type":"Polygon","coordinates":[[{1}]]}}}})",
        colour, ring);
  }

  void writeFeatures(const std::string& features) {
    writeText(folder / "plan.geojson",
              R"({"type":"FeatureCollection","features":[)" + features + "]}");
  }

  std::string warnings;
};

// At the equator Web Mercator is 0.7% too tall. The second place is on the antimeridian.
TEST_F(PrintProgram, TheScaleIsTrueBothWays) {
  constexpr std::array kColours{Rgba{255, 0, 0, 255}, Rgba{0, 255, 0, 255}, Rgba{255, 0, 255, 255},
                                Rgba{255, 255, 0, 255}};
  for (const auto [lon, lat] : {Point{32.5, 0.3}, Point{179.995, 66}}) {
    std::string features;
    for (int i = 0; i < 4; ++i) {
      double y = 0, x = 0;
      GeographicLib::Geodesic::WGS84().Direct(lat, lon, 90 * i, 2000, y, x);
      features += (i == 0 ? "" : ",") + discAt(y, x,
                                               fmt::format("#{:02x}{:02x}{:02x}", kColours[i].r,
                                                           kColours[i].g, kColours[i].b));
    }
    writeFeatures(features);
    const auto sheets = print(
        {"render", "plan.geojson", "--no-base", "--light", "flat", "--no-grid", "--dpi", "100"});
    ASSERT_EQ(sheets[0]["scale"], 30000);
    const Image page = picture();
    EXPECT_NEAR(page.width, 2100, 1);
    EXPECT_NEAR(page.height, 2970, 1);
    constexpr double kApart = 4000e3 / 30000;
    const Point north = middleOf(page, kColours[0]), east = middleOf(page, kColours[1]);
    const Point south = middleOf(page, kColours[2]), west = middleOf(page, kColours[3]);
    EXPECT_NEAR(south.y - north.y, kApart, kApart * 1e-3);
    EXPECT_NEAR(east.x - west.x, kApart, kApart * 1e-3);
    EXPECT_NEAR(north.x, south.x, 0.1);
  }
}

TEST_F(PrintProgram, GridLinesCrossWhereTheirNumbersSay) {
  double lat = 0, lon = 0, convergence = 0, scale = 0;
  GeographicLib::UTMUPS::Reverse(32, true, 678'000, 5'237'000, lat, lon, convergence, scale);
  writeFeatures(discAt(lat, lon, "#ffff00"));
  print({"render", "plan.geojson", "--no-base", "--light", "flat", "--grid", "mgrs", "--dpi", "100",
         "--centre", "47.265,11.36"});
  const Image page = picture();
  const Point disc = middleOf(page, {255, 255, 0, 255});
  // Within the disc only the grid is dark.
  for (const bool across : {true, false}) {
    double sum = 0, weight = 0;
    for (int step = -20; step <= 20; ++step) {
      for (const int aside : {-15, 15}) {
        const int x = static_cast<int>(disc.x * 10) + (across ? step : aside),
                  y = static_cast<int>(disc.y * 10) + (across ? aside : step);
        const int dark = std::max(0, 220 - page.at(x, y).r);
        sum += dark * ((across ? x : y) + 0.5) / 10;
        weight += dark;
      }
    }
    EXPECT_NEAR(sum / weight, across ? disc.x : disc.y, 0.15);
  }
  const std::string words = poppler("pdftotext -bbox map.pdf -");
  std::smatch box;
  ASSERT_TRUE(std::regex_search(
      words, box, std::regex(R"re(xMin="([\d.]+)" yMin="([\d.]+)" xMax="([\d.]+)"[^>]*>6?78<)re")));
  const double lean =
      std::tan(convergence * std::numbers::pi / 180) * (disc.y - std::stod(box[2]) * 25.4 / 72);
  EXPECT_NEAR((std::stod(box[1]) + std::stod(box[3])) / 2 * 25.4 / 72, disc.x + lean, 1);
  EXPECT_THAT(textOf(1), testing::AllOf(HasSubstr("1:25,000"), HasSubstr("UTM zone 32 north"),
                                        HasSubstr("32T PT"), HasSubstr("Grid north 1.73° east")));
}

TEST_F(PrintProgram, EachSectorGetsASheetThatListsWhatItShows) {
  const auto square = [](const char* name, double west) {
    return fmt::format(
        R"({{"type":"Feature","properties":{{"name":"{0}"}},"geometry":{{"type":"Polygon",)"
        R"("coordinates":[[[{1},48],[{2},48],[{2},48.01],[{1},48.01],[{1},48]]]}}}},)",
        name, west, west + 0.03);
  };
  writeFeatures(
      square("Lärchwald (1)", 11) + square("東の森", 11.2) +
      R"({"type":"Feature","properties":{"marker-symbol":"hospital"},"geometry":{"type":"Point","coordinates":[11.01,48.005]}})");
  const auto sheets = print({"convert", "plan.geojson", "--per-sector", "--paper", "A3", "--dpi",
                             "72", "--contours", "--title", "Поиск \\ office) Tj"});
  ASSERT_EQ(sheets.size(), 3);
  EXPECT_EQ(sheets[1]["scale"], 10000);
  EXPECT_THAT(poppler("pdfinfo map.pdf"),
              testing::AllOf(testing::ContainsRegex("Pages: +3"), HasSubstr("(A3)")));
  EXPECT_THAT(textOf(2), testing::AllOf(HasSubstr("Lärchwald (1)"),
                                        HasSubstr("Поиск \\ office) Tj"), HasSubstr("Sheet 2 of 3"),
                                        HasSubstr("Hospital"), HasSubstr("Contours every 5 m")));
  EXPECT_THAT(textOf(3), testing::AllOf(HasSubstr("東の森"), Not(HasSubstr("Hospital")),
                                        Not(HasSubstr("Lärchwald"))));
}

TEST_F(PrintProgram, ASmallScaleStatesHowItVariesAndALargeOneThatItCutsOff) {
  print({"render", "--bounds", "0,50,20,60", "--dpi", "72", "--no-base"});
  EXPECT_THAT(textOf(1),
              testing::AllOf(HasSubstr("at the top and"), HasSubstr("latitude and longitude")));
  print({"render", "--bounds", "11.9,48,12.1,48.1", "--scale", "1:10,000", "--dpi", "72",
         "--no-base"});
  EXPECT_THAT(warnings, HasSubstr("cut off"));
  EXPECT_THAT(textOf(1),
              testing::AllOf(HasSubstr("32 north and 33 north"), Not(HasSubstr("at the top"))));
}

TEST_F(PrintProgram, BareHeightsArePaleUnlessTintedAndAResultIsInTheLegend) {
  writeRaster(folder / "dem.tif", {.value = [](int, int, int) { return 500; }});
  ASSERT_EQ(run({"viewshed", "dem.tif", "--at", "48.19,11.005", "--radius", "600", "-o",
                 "view.tellurion"})
                .status,
            0);
  std::vector<std::string> words{"render",        "dem.tif",   "view.tellurion", "--centre",
                                 "48.176,11.032", "--no-grid", "--dpi",          "72"};
  print(words);
  EXPECT_GT(picture().at(1050, 1300).b, 210);
  EXPECT_THAT(textOf(1), testing::AllOf(HasSubstr("Viewshed"), HasSubstr("Visible"),
                                        HasSubstr("Unknown: no data")));
  words.emplace_back("--tinted-ground");
  print(words);
  EXPECT_LT(picture().at(1050, 1300).b, 170);
}

TEST_F(PrintProgram, RefusesWhatCannotBePrinted) {
  EXPECT_THAT(refusal(2, {"render", "-o", "map.png", "--paper", "a4"}),
              HasSubstr("--paper is for an output that ends in .pdf"));
  EXPECT_THAT(refusal(2, {"render", "-o", "map.pdf", "--scale", "big"}), HasSubstr("1:25000"));
  EXPECT_THAT(refusal(2, {"render", "-o", "map.pdf", "--look-at", "47,11"}), HasSubstr("--centre"));
  EXPECT_THAT(refusal(1, {"render", "-o", "map.pdf", "--centre", "88,0"}), HasSubstr("85°"));
  EXPECT_THAT(refusal(1, {"render", "-o", "map.pdf", "--per-sector"}), HasSubstr("no sectors"));
  EXPECT_THAT(refusal(1, {"render", "-o", "nowhere/map.pdf"}), HasSubstr("folder"));
  EXPECT_FALSE(std::filesystem::exists(folder / "map.pdf"));
}

}  // namespace
}  // namespace tellurion
