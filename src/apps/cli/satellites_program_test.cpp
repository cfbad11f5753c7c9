#include <nlohmann/json.hpp>

#include "apps/cli/test_program.h"
#include "astro/satellites/test_satellites.h"
#include "io/test_rasters.h"
#include "net/test_server.h"

namespace tellurion {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kOmmTable =
    "OBJECT_NAME,OBJECT_ID,EPOCH,MEAN_MOTION,ECCENTRICITY,INCLINATION,RA_OF_ASC_NODE,"
    "ARG_OF_PERICENTER,MEAN_ANOMALY,NORAD_CAT_ID,BSTAR\r\n"
    "=LOW,2025-001A,2025-06-01T00:00:00.000000,15.5,.0005,51.6,120,80,200,400000,.2E-3\r\n";
constexpr std::string_view kOmmJson =
    R"([{"OBJECT_NAME": "LOW", "EPOCH": "2025-06-01T00:00:00", "MEAN_MOTION": "15.5", "DECAY_DATE": null,
         "ECCENTRICITY": 0.0005, "INCLINATION": 51.6, "RA_OF_ASC_NODE": 120, "ARG_OF_PERICENTER": 80,
         "MEAN_ANOMALY": 200, "NORAD_CAT_ID": 999999999, "BSTAR": 2e-4}])";

class SatellitesProgram : public ProgramTest {
 protected:
  using Words = std::vector<std::string>;

  SatellitesProgram() { writeText(folder / "two.tle", std::string(astro::kTestTle)); }

  nlohmann::json json(Words words, const Words& more = {}) {
    words.insert(words.end(), more.begin(), more.end());
    words.emplace_back("--json");
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }

  nlohmann::json firstFeatureOf(const std::string& input) {
    json({"convert", input, "out.geojson", "--time", "2025-06-03T12:00"});
    return nlohmann::json::parse(readText(folder / "out.geojson"))["features"][0];
  }

  // Only on a server of the test's own.
  Words fetchFrom(const TestServer& server) {
    environment = {"XDG_STATE_HOME=" + (folder / "state").string()};
    writeText(folder / "sources.json",
              fmt::format(R"({{"sources": {{"celestrak": {{"url": "{}"}}}}}})",
                          server.url("/gp?{query}&FORMAT=csv")));
    return {"fetch", "celestrak", "--catalogue", "sources.json", "-o", "got.csv"};
  }

  // In it the low one climbs from 222° to 51° high at 146°, and sets at 69°.
  const Words evening{"passes", "--at", "46,8", "--time", "2025-06-01T17:00", "--hours", "1"};
};

TEST_F(SatellitesProgram, EveryFormatAndASavedSceneGiveTheSamePlace) {
  writeText(folder / "omm.csv", "\xEF\xBB\xBF" + std::string(kOmmTable));
  writeText(folder / "omm.json", std::string(kOmmJson));
  writeText(folder / "active.txt", std::string(astro::kTestTle));
  json({"convert", "omm.csv", "saved.tellurion"});
  EXPECT_EQ(json({"info", "omm.json"})["kind"], "items");
  for (const auto& [input, number] : {std::pair("two.tle", 90'001),
                                      {"active.txt", 90'001},
                                      {"omm.csv", 400'000},
                                      {"omm.json", 999'999'999},
                                      {"saved.tellurion", 400'000}}) {
    const auto feature = firstFeatureOf(input);
    // As Skyfield has it.
    EXPECT_NEAR(feature["geometry"]["coordinates"][0], -132.08039, 2e-4) << input;
    EXPECT_NEAR(feature["geometry"]["coordinates"][1], -15.37659, 2e-5) << input;
    EXPECT_NEAR(feature["geometry"]["coordinates"][2], 421'711.4, 1) << input;
    EXPECT_EQ(feature["properties"]["number"], number);
    EXPECT_EQ(feature["properties"]["age_days"], 2.5);
    EXPECT_EQ(feature["properties"]["status"], "current");
  }
}

TEST_F(SatellitesProgram, OrdinaryTablesAndGeoJsonStayWhatTheyAre) {
  writeText(folder / "sites.csv", "name,lat,lon,inclination,epoch\n1 25544U,46,8,3,2020\n");
  writeText(folder / "map.json",
            R"({"type": "Feature", "properties": {"MEAN_MOTION": 1, "RA_OF_ASC_NODE": 2},
                "geometry": {"type": "Point", "coordinates": [8, 46]}})");
  for (const char* input : {"sites.csv", "map.json"})
    EXPECT_EQ(firstFeatureOf(input)["geometry"]["coordinates"][0], 8) << input;
}

TEST_F(SatellitesProgram, DamagedAndDecayedElementsAreNamed) {
  std::string text(astro::kTestTle.substr(0, astro::kTestTle.find("HIGH")));
  writeText(folder / "bad.tle", text.replace(text.find("51.6"), 4, "51.7"));
  EXPECT_THAT(refusal(1, {"render", "bad.tle", "-o", "a.png"}),
              HasSubstr("bad.tle, line 3: LOW ONE (90001): its checksum"));
  const Outcome late =
      run({"render", "two.tle", "--time", "2045-06-01", "--size", "64x48", "-o", "a.png"});
  EXPECT_EQ(late.status, 0);
  EXPECT_THAT(
      late.err,
      AllOf(
          HasSubstr(
              "1 satellite has decayed, and is not drawn: LOW ONE. The elements are 7305 days old"),
          HasSubstr("old elements, and may be far off: HIGH ONE")));
  EXPECT_THAT(refusal(1, {"render", "two.tle", "--satellite", "Mir", "-o", "a.png"}),
              HasSubstr("\"Mir\""));
}

TEST_F(SatellitesProgram, PassesGoBehindAWallAndATower) {
  // A plain at 500 m. A wall 200 m higher runs along 7.99° E, and a tower stands to the south-east.
  writeRaster(folder / "dem.tif", {.width = 201,
                                   .height = 201,
                                   .transform = {{7.94975, 0.0005, 0, 46.05025, 0, -0.0005}},
                                   .value = [](int x, int y, int) {
                                     return x == 80 ? 700
                                            : std::abs(x - 120) <= 1 && std::abs(y - 105) <= 1
                                                ? 2500
                                                : 500;
                                   }});
  const Words inputs{"dem.tif", "two.tle", "--satellite", "low"};
  auto report = json(evening, {"dem.tif", "two.tle", "--satellite", "low", "--radius", "3km"});
  ASSERT_EQ(report["passes"].size(), 1);
  const auto pass = report["passes"][0];
  const double toWall = 774.6 / -std::sin(Degrees(pass["rise"]["azimuth_deg"]).radians());
  EXPECT_NEAR(pass["rise"]["elevation_deg"], Degrees::fromRadians(std::atan(198 / toWall)).degrees,
              0.02);
  EXPECT_EQ(pass["rise"]["limit"], "terrain");
  EXPECT_EQ(pass["set"]["limit"], "min_elevation");
  ASSERT_EQ(pass["hidden"].size(), 1);
  // The tower's middle is at 109.7°, and it is 11° wide.
  EXPECT_NEAR(pass["hidden"][0]["from"]["azimuth_deg"], 116, 2);
  EXPECT_NEAR(pass["hidden"][0]["until"]["azimuth_deg"], 104, 2);
  EXPECT_EQ(report["horizon"]["unknown_share"], 0);

  report = json(evening, inputs);
  EXPECT_EQ(report["passes"][0]["set"]["limit"], "unknown");
  EXPECT_GT(report["horizon"]["unknown_share"], 0.9);
}

TEST_F(SatellitesProgram, PassesAreATableOrCsv) {
  writeText(folder / "omm.csv", std::string(kOmmTable));
  Words words = evening;
  words.insert(words.end(),
               {"--elements", "omm.csv", "--height", "1000hae", "--min-elevation", "10"});
  EXPECT_THAT(run(words).out, AllOf(HasSubstr("2025-06-01 17:34:30 222  10.0   17:37:44 146  50.6  "
                                              " 17:40:59  69  10.0   yes     day"),
                                    HasSubstr("unknown, and taken as level")));
  EXPECT_TRUE(json(words, {"--visible"})["passes"].empty());
  json(words, {"-o", "passes.csv"});
  EXPECT_THAT(readText(folder / "passes.csv"), HasSubstr("\n'=LOW,400000,2025-06-01T17:34:29."));
  words.insert(words.end(), {"-o", "omm.csv"});
  EXPECT_THAT(refusal(1, words), HasSubstr("input"));
  EXPECT_THAT(refusal(2, evening), HasSubstr("fetch celestrak"));
}

TEST_F(SatellitesProgram, FetchAsksForAGroupOnceInTwoHours) {
  TestServer server;
  server.serve("/gp", {kOmmTable.begin(), kOmmTable.end()});
  const Words fetch = fetchFrom(server);
  EXPECT_EQ(json(fetch)["reused"], false);
  std::filesystem::remove(folder / "got.csv");
  EXPECT_EQ(json(fetch)["reused"], true);
  EXPECT_EQ(readText(folder / "got.csv"), kOmmTable);
  ASSERT_EQ(server.requests().size(), 1);
  EXPECT_EQ(server.requests()[0].target, "/gp?GROUP=stations&FORMAT=csv");

  for (const auto& note :
       std::filesystem::directory_iterator(folder / "state/tellurion/elements")) {
    const auto earlier = std::chrono::system_clock::now() - std::chrono::minutes(121);
    writeText(note, fmt::format("{} 200\n", std::chrono::system_clock::to_time_t(earlier)));
  }
  EXPECT_EQ(json(fetch)["satellites"], 1);
  json(fetch, {"--group", "25544"});
  ASSERT_EQ(server.requests().size(), 3);
  EXPECT_EQ(server.requests()[2].target, "/gp?CATNR=25544&FORMAT=csv");
}

TEST_F(SatellitesProgram, FetchStopsAtAnyOtherAnswerAndKeepsTheOutput) {
  writeText(folder / "got.csv", std::string(kOmmTable));
  for (const int status : {503, 403, 301, 200}) {
    TestServer server;
    server.intercept([&](const TestServer::Request&, TestServer::Reply& reply) {
      reply = {
          .status = status, .body = {'N', 'o'}, .headers = {{"Location", server.url("/moved")}}};
    });
    Words fetch = fetchFrom(server);
    fetch.insert(fetch.end(), {"--group", fmt::format("g{}", status)});
    for (int attempt = 0; attempt < 2; ++attempt) {
      EXPECT_THAT(refusal(1, fetch),
                  AllOf(HasSubstr(status == 200 ? "no elements" : fmt::format("status {}", status)),
                        HasSubstr("not asked again before")));
    }
    EXPECT_EQ(server.requests().size(), 1) << status;
    EXPECT_EQ(readText(folder / "got.csv"), kOmmTable);
  }
}

TEST_F(SatellitesProgram, PublicFilesAgreeAcrossFormats) {
  SKIP_WITHOUT_TEST_DATA();
  // The last of its 3,344 sets is cut short.
  EXPECT_EQ(json({"convert", testData("user/tle/leo_2022.tle"), "leo.tellurion"})["entities"],
            3343);
  const auto station = firstFeatureOf(testData("user/tle/stations.tle"));
  EXPECT_THAT(station["properties"].dump(), Not(HasSubstr("current")));
  for (const char* input : {"user/tle/stations.csv", "user/tle/stations.json"})
    EXPECT_EQ(firstFeatureOf(testData(input))["properties"], station["properties"]) << input;
}

TEST_F(SatellitesProgram, ConvertCountsOnlyWhatItWrites) {
  writeText(folder / "low.csv",
            std::string(kOmmTable) +
                "HEAVY,2025-001B,2025-06-01T00:00:00,16.2,.0005,51.6,1,8,2,400001,.01\n");
  const Words later{"--time", "2025-08-01"};
  EXPECT_EQ(json({"convert", "low.csv", "out.geojson"}, later)["entities"], 1);
  EXPECT_EQ(nlohmann::json::parse(readText(folder / "out.geojson"))["features"].size(), 1U);
  EXPECT_EQ(json({"convert", "low.csv", "out.tellurion"}, later)["entities"], 2);
}

TEST_F(SatellitesProgram, ASceneGivesThePassesOfItsElements) {
  writeText(folder / "low.csv", std::string(kOmmTable));
  json({"convert", "low.csv", "low.tellurion"});
  const Words site{"--at", "47,11", "--time", "2025-06-01"};
  EXPECT_EQ(json({"passes", "low.tellurion"}, site)["site"],
            json({"passes", "low.csv"}, site)["site"]);
}

TEST_F(SatellitesProgram, EphemerisTakesElementsAmongItsInputs) {
  std::string table(kOmmTable);
  table.replace(table.find("=LOW"), 4, "ISS\u00A0(ZARYA)");
  writeText(folder / "low.csv",
            table + "ISS (NAUKA),,2025-06-01T00:00:00,15,0,51,1,8,2,400001,0\n");
  const Words then{"--time", "2025-06-02"};
  const auto found = json({"ephemeris", "ISS", "low.csv"}, then);
  EXPECT_EQ(found, json({"ephemeris", "400000", "--elements", "low.csv"}, then));
}

TEST_F(SatellitesProgram, AScriptOpensAtTheElementsAndIsToldOfATimeWithNoPosition) {
  writeText(folder / "low.csv", std::string(kOmmTable));
  writeText(folder / "a.lua", R"(scene.open("low.csv")
    local low = scene.item("=LOW")
    print(clock.time(), math.floor(geo.distance(low, low:where(clock.now() + 60)) / 1e5))
    low:where(clock.now() + 1e9))");
  const Outcome outcome = run({"script", "a.lua"});
  EXPECT_EQ(outcome.out, "2025-06-01T00:00:00Z\t4\n");
  EXPECT_THAT(outcome.err, HasSubstr("a.lua:4: =LOW has no position at 2057"));
}

}  // namespace
}  // namespace tellurion
