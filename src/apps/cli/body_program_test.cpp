#include <nlohmann/json.hpp>

#include "apps/cli/test_program.h"
#include "io/test_rasters.h"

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
  EXPECT_THAT(refusal(2, {"render", "moon.tif", "--grid", "mgrs", "-o", "a.png"}),
              HasSubstr("only for the Earth"));
  EXPECT_THAT(refusal(2, {"render", "moon.tif", "-o", "a.pdf"}), HasSubstr("only for the Earth"));
  EXPECT_THAT(refusal(2, {"height", "moon.tif", "--at", "Innsbruck"}),
              HasSubstr("No place on Moon"));
}

}  // namespace
}  // namespace tellurion
