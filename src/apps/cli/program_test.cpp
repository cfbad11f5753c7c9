#include <GeographicLib/LocalCartesian.hpp>
#include <GeographicLib/UTMUPS.hpp>
#include <glm/geometric.hpp>
#include <nlohmann/json.hpp>

#include "apps/cli/test_program.h"
#include "apps/cli/view_arguments.h"
#include "io/test_rasters.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using Words = std::vector<std::string>;
namespace fs = std::filesystem;

class Program : public ProgramTest {
 protected:
  Json json(Words arguments) const {
    arguments.emplace_back("--json");
    const Outcome outcome = run(arguments);
    if (outcome.status != 0) throw std::runtime_error(outcome.err);
    EXPECT_EQ(outcome.err, "");
    return Json::parse(outcome.out);
  }

  Image picture(const std::string& name) const {
    return valueOf(decodeImage(valueOf(readFile(folder / name))));
  }
};

TEST(ViewArguments, ReachTheirFields) {
  const auto view = std::get<ViewArguments>(parseViewArguments({"a.tif",
                                                                "--at",
                                                                "-33.5,-70.25",
                                                                "--altitude",
                                                                "-10ftagl",
                                                                "--heading",
                                                                "-90",
                                                                "--pitch",
                                                                "-.5",
                                                                "--roll",
                                                                "3",
                                                                "--fov",
                                                                "40",
                                                                "--2d",
                                                                "b.tif",
                                                                "--size",
                                                                "30x20",
                                                                "--light",
                                                                "flat",
                                                                "--light-azimuth",
                                                                "10",
                                                                "--light-elevation",
                                                                "20",
                                                                "--quality",
                                                                "high",
                                                                "--background",
                                                                "#ff8001",
                                                                "--exaggeration",
                                                                "2",
                                                                "--drain-sea",
                                                                "--show-levels",
                                                                "--show-unknown",
                                                                "--no-credits",
                                                                "--no-base",
                                                                "--crs",
                                                                "EPSG:4326",
                                                                "--vertical-unit",
                                                                "ft",
                                                                "--datum",
                                                                "hae"}));
  EXPECT_EQ(view.inputs, (Words{"a.tif", "b.tif"}));
  EXPECT_THAT(view.inputOptions, testing::FieldsAre("EPSG:4326", 0.3048, Datum::kEllipsoid, "",
                                                    false, testing::IsEmpty(), false, false));
  const CameraRequest& camera = view.camera;
  EXPECT_EQ(camera.at, StatedPosition(latLon(-33.5, -70.25)));
  EXPECT_THAT(*camera.altitude, testing::FieldsAre(testing::DoubleEq(-3.048), Datum::kGround));
  EXPECT_EQ(std::tuple(camera.heading, camera.pitch, camera.roll, camera.fov, camera.projection),
            std::tuple(Degrees(-90), Degrees(-0.5), Degrees(3), Degrees(40), Projection::kMap));
  const Picture& picture = view.picture;
  EXPECT_EQ(view.size, glm::ivec2(30, 20));
  EXPECT_EQ(std::tuple(view.light, picture.lightAzimuth, picture.lightElevation, picture.quality),
            std::tuple(Light::kFlat, Degrees(10), Degrees(20), Quality::kHigh));
  EXPECT_EQ(picture.background, (Rgba{255, 128, 1, 255}));
  EXPECT_EQ(view.exaggeration, 2);
  EXPECT_TRUE(picture.drainSea && picture.showLevels && picture.showUnknown && !picture.credits);
}

TEST_F(Program, HelpsWithEveryCommand) {
  for (const char* command : {"view", "render", "bench", "info", "height"}) {
    EXPECT_THAT(run({"--help"}).out, HasSubstr(command));
    EXPECT_THAT(run({command, "--help"}), testing::FieldsAre(0, HasSubstr("--crs"), ""));
  }
}

TEST_F(Program, BadUsageNamesTheOption) {
  const std::pair<const char*, const char*> options[] = {
      {"--heading", "nan"},  {"--pitch", "91"},        {"--fov", "180"},    {"--roll", "1x"},
      {"--altitude", "inf"}, {"--range", "0"},         {"--at", "95,0"},    {"--size", "0x5"},
      {"--pick", "1280,0"},  {"--background", "red"},  {"--light", "lamp"}, {"--quality", "best"},
      {"--datum", "agl"},    {"--exaggeration", "-1"}, {"--pick", "-1,0"},  {"--clouds", "-1"}};
  for (const auto& [option, value] : options) {
    EXPECT_THAT(refusal(2, {"render", "-o", "a.png", option, value}), HasSubstr(option));
  }
  EXPECT_THAT(refusal(2, {"render", "-o", "a.png", "--size", "65001x1"}), HasSubstr("65,000"));
  EXPECT_THAT(refusal(2, {"render"}), HasSubstr("--output"));
  EXPECT_THAT(refusal(2, {"bench", "--frames", "0"}), HasSubstr("--frames"));
  EXPECT_THAT(refusal(2, {"height"}), HasSubstr("--at"));
  EXPECT_THAT(refusal(2, {"draw"}), HasSubstr("render"));
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST_F(Program, BadInputGivesOneMessage) {
  fs::resize_file(writeRaster(folder / "short.tif"), 2000);
  writeText(folder / "empty.tif", "");
  writeRaster(folder / "bare.tif", {.crs = ""});
  for (const char* name : {"short.tif", "empty.tif", "bare.tif", "absent.tif"}) {
    EXPECT_THAT(refusal(1, {"render", name, "-o", "a.png"}), HasSubstr(name));
  }
  EXPECT_FALSE(fs::exists(folder / "a.png"));
}

TEST_F(Program, WithoutAVulkanDriverGivesOneMessage) {
  environment = {"VK_ICD_FILENAMES=/absent.json", "VK_DRIVER_FILES=/absent.json",
                 "TELLURION_VALIDATE="};
  EXPECT_THAT(refusal(1, {"render", "-o", "a.png"}), HasSubstr("Vulkan"));
}

TEST_F(Program, WithoutADisplayViewPointsToRender) {
  EXPECT_THAT(refusal(1, {"view"}), HasSubstr("render"));
}

TEST_F(Program, InfoGivesKindAndBounds) {
  writeRaster(folder / "a.tif", {.options = {"-mo", "TIFFTAG_COPYRIGHT=\"Us\"\x1b[2J"}});
  const Json info = json({"info", "a.tif"});
  EXPECT_EQ(info["kind"], "elevation");
  EXPECT_EQ(info["bounds"], Json({11, 48.152, 11.064, 48.2}));
  EXPECT_EQ(json({"info", "imagery:a.tif"})["kind"], "imagery");
  EXPECT_THAT(run({"info", "a.tif"}).out,
              AllOf(HasSubstr("64 × 48"), HasSubstr("\"Us\""), testing::Not(HasSubstr("\x1b"))));
}

TEST_F(Program, HeightAnswersFromFileVoidAndBuiltInEarth) {
  writeRaster(folder / "a.tif", {.options = {"-a_nodata", "500"}});
  writeText(folder / "p.csv", "lon;lat\n11,0005;48,1995\n");
  const Json points = json({"height", "--at", "48.1895,11.0205", "--at", "-0.0,-0", "a.tif",
                            "--points", "p.csv"})["points"];
  ASSERT_EQ(points.size(), 3U);
  EXPECT_EQ(points[0]["msl"], 540);
  EXPECT_EQ(points[0]["source"], "a.tif");
  EXPECT_NEAR(points[0]["resolution_m"], 93, 1);
  EXPECT_THAT(points[1]["source"].get<std::string>(), HasSubstr("built-in"));
  EXPECT_NEAR(points[1]["hae"].get<double>() - points[1]["msl"].get<double>(), 17.16, 0.01);
  EXPECT_EQ(points[2]["lat"], 48.1995);
  EXPECT_TRUE(points[2]["msl"].is_null() && points[2]["hae"].is_null());
}

TEST_F(Program, TilesAloneDoNotLoadGdal) {
  writeRaster(folder / "tiles/0/0/0.png",
              {.width = 256, .height = 256, .bands = 3, .type = "Byte"});
  environment = {"LD_DEBUG=files"};
  EXPECT_THAT(run({"info", "tiles"}),
              testing::FieldsAre(0, testing::_, testing::Not(HasSubstr("libgdal"))));
  EXPECT_THAT(run({"info", writeRaster(folder / "a.tif")}).err, HasSubstr("libgdal"));
}

TEST_F(Program, RenderTakesAPostersOptions) {
  EXPECT_EQ(
      run({"render", "--panorama", "--size", "64x32", "--samples", "2", "-o", "a.jpg"}).status, 0);
  EXPECT_THAT(readText(folder / "a.jpg"), HasSubstr("equirectangular"));
  EXPECT_EQ(run({"render", "--2d", "--size", "64x32", "--text-scale", "2", "-o", "b.png"}).status,
            0);
  EXPECT_THAT(readText(folder / "b.png.aux.xml"), HasSubstr("Orthographic"));
  EXPECT_THAT(refusal(2, {"render", "--panorama", "--2d", "-o", "a.png"}), HasSubstr("panorama"));
  EXPECT_THAT(refusal(2, {"render", "--samples", "4", "-o", "a.pdf"}), HasSubstr("--samples"));
  EXPECT_THAT(refusal(2, {"render", "-o", "a.gif"}), HasSubstr(".exr"));
}

TEST_F(Program, RenderSparesItsInputs) {
  const std::string before = readText(writeRaster(folder / "photo.png", {.type = "Byte"}));
  EXPECT_THAT(refusal(1, {"render", "photo.png", "-o", "./photo.png"}), HasSubstr("input"));
  EXPECT_EQ(readText(folder / "photo.png"), before);
}

// A slope in UTM 32 N, 3 km wide, whose heights are above the ellipsoid.
constexpr double kWest = 680'000;
constexpr double kNorth = 5'240'000;

double slopeAt(double easting, double northing) {
  return 1000 + 0.2 * (easting - kWest) + 0.1 * (northing - kNorth);
}

TestRaster utmSlope() {
  return {.width = 100,
          .height = 100,
          .crs = "EPSG:32632",
          .transform{{kWest, 30, 0, kNorth, 0, -30}},
          .value = [](int x, int y, int) {
            return slopeAt(kWest + 30 * x + 15, kNorth - 30 * y - 15);
          }};
}

TEST_F(Program, AMarkLandsWhereGeodesyProjectsIt) {
  writeRaster(folder / "dem.tif", utmSlope());
  writeRaster(folder / "photo.tif",
              {.width = 300,
               .height = 300,
               .type = "Byte",
               .crs = "EPSG:32632",
               .transform{{kWest, 10, 0, kNorth, 0, -10}},
               .value = [](int x, int y, int) { return x == 170 && y == 140 ? 255 : 0; }});
  json({"render",       "dem.tif",      "photo.tif", "--datum",   "hae",     "--at",
        "47.2685,11.4", "--altitude",   "1900hae",   "--heading", "10",      "--pitch",
        "-45",          "--fov",        "30",        "--size",    "400x300", "--light",
        "flat",         "--no-credits", "-o",        "a.png"});

  double lat = 0;
  double lon = 0;
  GeographicLib::UTMUPS::Reverse(32, true, kWest + 1705, kNorth - 1405, lat, lon);
  glm::dvec3 local;
  GeographicLib::LocalCartesian(47.2685, 11.4, 1900)
      .Forward(lat, lon, slopeAt(kWest + 1705, kNorth - 1405), local.x, local.y, local.z);
  const glm::dvec3 right(std::cos(10 * kRadiansPerDegree), -std::sin(10 * kRadiansPerDegree), 0);
  const glm::dvec3 forward = glm::normalize(glm::dvec3(-right.y, right.x, -1));
  const double focal = 200 / std::tan(15 * kRadiansPerDegree);
  const glm::dvec2 expected =
      glm::dvec2(200, 150) +
      glm::dvec2(glm::dot(local, right), glm::dot(local, glm::cross(forward, right))) * focal /
          glm::dot(local, forward);

  const Image image = picture("a.png");
  glm::dvec3 sum(0);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      sum += glm::dvec3(x + 0.5, y + 0.5, 1) * (1.0 * image.at(x, y).g);
    }
  }
  EXPECT_LT(glm::distance(glm::dvec2(sum) / sum.z, expected), 1)
      << sum.x / sum.z << ", " << sum.y / sum.z << " for " << expected.x << ", " << expected.y;
}

TEST_F(Program, PicksAgreeWithHeight) {
  writeRaster(folder / "dem.tif", utmSlope());
  const Json picks = json({"render", "dem.tif", "--look-at", "32T 681500 5238500", "--range", "1km",
                           "--pitch", "-15", "--size", "201x201", "-o", "a.jpg", "--pick",
                           "100,100", "--pick", "20,190", "--pick", "100,0"})["picks"];
  ASSERT_EQ(picks.size(), 3U);
  EXPECT_NEAR(picks[0]["msl"], slopeAt(681'500, 5'238'500), 0.1);
  for (const Json& pick : {picks[0], picks[1]}) {
    EXPECT_EQ(pick["known"], true);
    const Json point =
        json({"height", "dem.tif", "--at", pick["lat"].dump() + "," + pick["lon"].dump()});
    EXPECT_NEAR(pick["msl"], point["points"][0]["msl"], 0.05);
  }
  EXPECT_TRUE(picks[2].is_null());
}

TEST_F(Program, BenchReportsEveryFigure) {
  const Json report = json({"bench", "--size", "160x90", "--frames", "2"});
  for (const char* key :
       {"frame_ms", "cpu_ms", "complete_ms", "triangles", "tiles", "peak_rss_mb"}) {
    EXPECT_GT(report.at(key).get<double>(), 0) << key;
  }
  EXPECT_NE(report.at("device"), "");
}

TEST_F(Program, WithNoArgumentsOrDisplayDrawsTheExampleBesideWhatIsThere) {
  writeText(folder / "tellurion.png", "mine");
  const std::string written = fs::canonical(folder.path()) / "tellurion-2.png";
  EXPECT_THAT(run({}), testing::FieldsAre(0, written + "\n", ""));
  EXPECT_EQ(picture("tellurion-2.png").width, 1280);
  EXPECT_EQ(readText(folder / "tellurion.png"), "mine");
}

TEST_F(Program, TakesASceneAsAnInput) {
  writeRaster(folder / "dem.tif");
  writeText(folder / "plan.tellurion", R"({"tellurion_scene": 1, "layers": [{"map": "dem.tif"},
    {"items": [{"position": [48.176, 11.032], "stroke": "#0000ff", "symbol_scale": 2}]}]})");
  EXPECT_EQ(json({"info", "plan.tellurion"})["items"], 1);
  EXPECT_NEAR(json({"height", "plan.tellurion", "--at", "48.1995,11.0005"})["points"][0]["msl"],
              500, 0.01);
  EXPECT_GT(json({"pack", "plan.tellurion", "-o", "plan.pack"})["tiles"], 0);
  json({"render", "plan.tellurion", "--2d", "--size", "128x96", "--no-credits", "-o", "plan.png"});
  EXPECT_EQ(picture("plan.png").at(64, 48), (Rgba{0, 0, 255, 255}));
}

}  // namespace
}  // namespace tellurion
