#include <nlohmann/json.hpp>

#include "apps/cli/test_program.h"
#include "io/test_rasters.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

class BodyProgram : public ProgramTest {
 protected:
  BodyProgram() {
    writeRaster(folder / "moon.tif", {.crs = "IAU_2015:30100"});
    writeRaster(folder / "earth.tif");
  }

  nlohmann::json json(std::vector<std::string> words) {
    words.emplace_back("--json");
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }
};

TEST_F(BodyProgram, InfoNamesTheBody) {
  EXPECT_THAT(run({"info", "moon.tif"}).out, testing::ContainsRegex("Body +Moon"));
}

TEST_F(BodyProgram, AnalysisRefusesAMixtureUntilOneIsChosen) {
  std::vector<std::string> line{"los",         "moon.tif", "earth.tif",  "--from",
                                "48.19,11.01", "--to",     "48.17,11.01"};
  EXPECT_THAT(refusal(2, line), HasSubstr("--body"));
  line.insert(line.end(), {"--body", "moon"});
  const auto report = json(line);
  EXPECT_EQ(report["body"], "Moon");
  EXPECT_EQ(report["refraction"], 0);
  EXPECT_NEAR(report["distance_m"], 606.467, 0.01);  // 0.02° of 1,737.4 km.
  line.insert(line.end(), {"--refraction", "0.25"});
  EXPECT_EQ(json(line)["refraction"], 0.25);
}

TEST_F(BodyProgram, WhatIsTheEarthsAloneSaysSo) {
  EXPECT_THAT(refusal(1, {"render", "--body", "moon", "--time", "sunset", "-o", "a.png"}),
              testing::HasSubstr("only on the Earth"));
  EXPECT_THAT(refusal(2, {"render", "moon.tif", "--grid", "mgrs", "-o", "a.png"}),
              HasSubstr("only for the Earth"));
  EXPECT_THAT(refusal(2, {"render", "moon.tif", "-o", "a.pdf"}), HasSubstr("only for the Earth"));
  EXPECT_THAT(refusal(2, {"height", "moon.tif", "--at", "Innsbruck"}),
              HasSubstr("No place on Moon"));
}

TEST_F(BodyProgram, PlacesLeaveAsCsvOrGeoJsonThatNamesTheirBody) {
  writeText(folder / "camp.csv",
            "name,lat,lon,elevation_m,radius_m\nBase,0,30,100,\nReach,0,0,,30323\n");
  json({"convert", "camp.csv", "camp.tellurion", "--body", "moon"});
  EXPECT_THAT(run({"convert", "camp.tellurion", "out.geojson"}).err, HasSubstr("lie on Moon"));
  const auto features = nlohmann::json::parse(readText(folder / "out.geojson"))["features"];
  EXPECT_EQ(features[0]["properties"]["body"], "Moon");
  EXPECT_EQ(features[0]["geometry"]["coordinates"], nlohmann::json({30, 0, 100})) << "No geoid.";
  double north = 0;
  for (const auto& vertex : features[1]["geometry"]["coordinates"][0])
    north = std::max(north, vertex[1].get<double>());
  EXPECT_NEAR(north, 1, 1e-3);  // A degree of the Moon is 30,323 m.

  json({"convert", "camp.tellurion", "out.csv"});
  EXPECT_THAT(readText(folder / "out.csv"), HasSubstr("name,lat,lon,body,"));
  json({"convert", "out.csv", "again.geojson", "--body", "Moon"});
  EXPECT_THAT(readText(folder / "again.geojson"), testing::Not(HasSubstr("body_")));
  EXPECT_THAT(refusal(2, {"convert", "camp.tellurion", "out.kml"}), HasSubstr(".geojson"));
  EXPECT_THAT(refusal(2, {"convert", "camp.tellurion", "a.csv", "--body", "Mars"}),
              HasSubstr("Leave out --body"));
}

TEST_F(BodyProgram, GroundAtHeightZeroIsNoSea) {
  const auto lossOver = [&](float metres) {
    writeRaster(folder / "level.tif",
                {.crs = "IAU_2015:30100", .value = [=](auto...) { return metres; }});
    return json({"link", "level.tif", "--from", "48.19,11.01", "--to", "48.16,11.04", "--radio",
                 "2m", "--clutter", "15"})["path_loss_db"]
        .get<double>();
  };
  EXPECT_NEAR(lossOver(0), lossOver(1), 0.01);
}

TEST_F(BodyProgram, SaturnIsFramedWithItsRings) {
  json({"render", "--body", "Saturn", "--size", "160x90", "--no-body-labels", "--no-orbits",
        "--time", "2032-06-01", "-o", "a.png"});
  const Image image = valueOf(decodeImage(valueOf(readFile(folder / "a.png"))));
  const auto litIn = [&](int x) {
    int count = 0;
    for (int y = 0; y < image.height; ++y) count += image.at(x, y).r > 60 ? 1 : 0;
    return count;
  };
  EXPECT_GT(litIn(30), 5);
  EXPECT_LT(litIn(0) + litIn(159), 3);
}

}  // namespace
}  // namespace tellurion
