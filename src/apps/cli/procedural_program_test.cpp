#include <nlohmann/json.hpp>

#include <cstring>

#include "apps/cli/test_program.h"
#include "io/test_rasters.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

class ProceduralProgram : public ProgramTest {
 protected:
  nlohmann::json jsonOf(std::vector<std::string> arguments) const {
    arguments.emplace_back("--json");
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }

  double heightIn(std::vector<std::string> inputs, const std::string& place) const {
    inputs.insert(inputs.begin(), {"height", "--at", place});
    return jsonOf(inputs)["points"][0]["msl"];
  }

  template <class Number>
  std::vector<Number> numbersOf(const std::string& name) const {
    const std::string bytes = readText(folder / name);
    std::vector<Number> numbers(bytes.size() / sizeof(Number));
    std::memcpy(numbers.data(), bytes.data(), bytes.size());
    return numbers;
  }
};

TEST_F(ProceduralProgram, APackAndASceneOpenOnTheSamePlanet) {
  const std::string planet = "kind=desert:radius=3000km:planet:dune";
  const double height = heightIn({planet}, "10,20");
  EXPECT_NE(height, heightIn({"kind=desert:radius=3000km:planet:2"}, "10,20"));
  EXPECT_THAT(refusal(1, {"pack", planet, "-o", "a.pack"}), HasSubstr("--max-level"));
  jsonOf({"pack", planet, "--bounds", "19.999,9.999,20.001,10.001", "--max-level", "17", "-o",
          "a.pack"});
  EXPECT_NEAR(heightIn({"a.pack"}, "10,20"), height, 0.3);
  EXPECT_EQ(heightIn({"a.pack"}, "-40,100"), heightIn({planet}, "-40,100"));
  writeText(folder / "a.tellurion",
            R"({"tellurion_scene":1,"layers":[{"map":")" + planet + "\"}]}");
  EXPECT_EQ(heightIn({"a.tellurion"}, "10,20"), height);
}

TEST_F(ProceduralProgram, AViewshedNeedsNoOtherInput) {
  const auto seen =
      jsonOf({"viewshed", "kind=barren:planet:1", "--at", "5,5", "--radius", "300", "-o", "a.tif"});
  EXPECT_GT(seen["visible_km2"], 0);
  EXPECT_LT(seen["visible_km2"], 0.28);
}

TEST_F(ProceduralProgram, ASystemListsThePlanetThatItStandsOn) {
  const std::string home = jsonOf({"height", "system:7", "--at", "0,0"})["points"][0]["source"];
  const std::string name = home.substr(home.find(' ') + 1);
  EXPECT_THAT(run({"info", "system:7"}).out, HasSubstr(name));
  EXPECT_EQ(heightIn({"system:7", "--body", name}, "0,0"), heightIn({"system:7"}, "0,0"));
}

TEST_F(ProceduralProgram, SaysWhatIsWrongWithAnInput) {
  EXPECT_THAT(refusal(2, {"info", "planet:"}), HasSubstr("no seed"));
  EXPECT_THAT(refusal(2, {"info", "kind=jelly:planet:1"}), HasSubstr("volcanic"));
  EXPECT_THAT(refusal(2, {"info", "radius=3000:planet:1"}), HasSubstr("10km"));
  EXPECT_THAT(refusal(2, {"info", "sea=40:planet:1"}), HasSubstr("40%"));
  EXPECT_THAT(refusal(2, {"info", "kind=ice:system:1"}), HasSubstr("one planet"));
  EXPECT_THAT(refusal(2, {"info", "kind=ice:a.tif"}), HasSubstr("planet:SEED"));
}

TEST_F(ProceduralProgram, HeightmapsOfAPlaneAreExactAndOpenAgain) {
  // 500 + x + 2y at the middle of each cell of 0.001°, from 48.2°N 11°E.
  writeRaster(folder / "a.tif");
  const auto exported = [&](const std::string& name) {
    return jsonOf({"heightmap", "a.tif", "--bounds", "11.0105,48.1695,11.0505,48.1895", "--size",
                   "81x41", "-o", name});
  };
  exported("a.r32");
  const auto report = exported("a.r16");
  EXPECT_NEAR(report["range_m"][0], 530, 0.02);
  EXPECT_NEAR(report["range_m"][1], 610, 0.02);
  EXPECT_NEAR(report["cell_m"][0], 37.18, 0.02);
  EXPECT_NEAR(report["cell_m"][1], 55.60, 0.02);
  const auto floats = numbersOf<float>("a.r32");
  const auto whole = numbersOf<std::uint16_t>("a.r16");
  ASSERT_EQ(floats.size(), 81 * 41);
  ASSERT_EQ(whole.size(), 81 * 41);
  for (int y = 0; y < 41; ++y) {
    for (int x = 0; x < 81; ++x) {
      ASSERT_NEAR(floats[y * 81 + x], 530 + x / 2.0 + y, 0.02);
      ASSERT_NEAR(whole[y * 81 + x] / 65535.0, (x / 2.0 + y) / 80, 5e-4);
    }
  }
  for (const char* name : {"a.r16", "a.r32"})
    EXPECT_NEAR(heightIn({name}, "48.1795,11.0305"), 570, 0.02);
}

TEST_F(ProceduralProgram, AHeightmapOfAWholePlanetJoinsAtItsEdges) {
  jsonOf({"heightmap", "planet:1", "--size", "129x65", "-o", "a.r32"});
  const auto heights = numbersOf<float>("a.r32");
  ASSERT_EQ(heights.size(), 129 * 65);
  for (std::size_t y = 0; y < 65; ++y) EXPECT_NEAR(heights[y * 129], heights[y * 129 + 128], 0.01);
  for (std::size_t x = 0; x < 129; ++x) EXPECT_NEAR(heights[x], heights[0], 0.01);
}

TEST_F(ProceduralProgram, AHeightmapWarnsOfWhatItLacksAndSparesItsInput) {
  writeRaster(folder / "a.tif");
  const Outcome wide = run({"heightmap", "a.tif", "--bounds", "11,48.1,11.1,48.2", "--size",
                            "33x33", "--range", "0,510", "-o", "a.r16"});
  EXPECT_THAT(wide.err, testing::AllOf(HasSubstr("estimates"), HasSubstr("cut off")));
  EXPECT_THAT(refusal(1, {"heightmap", "a.r16", "-o", "a.r16"}), HasSubstr("never overwritten"));
  EXPECT_THAT(refusal(1, {"heightmap", "a.tif", "--bounds", "0,0,1,1", "-o", "b.r16"}),
              HasSubstr("no input"));
  EXPECT_THAT(refusal(1, {"heightmap", "kind=gas:planet:1", "-o", "b.r16"}),
              HasSubstr("No input has heights"));
  EXPECT_THAT(refusal(2, {"heightmap", "a.tif", "-o", "b.png"}), HasSubstr(".r16"));
  EXPECT_THAT(refusal(2, {"heightmap", "a.tif", "--format", "fp32", "-o", "b.r16"}),
              HasSubstr("disagree"));
  EXPECT_FALSE(std::filesystem::exists(folder / "b.r16"));
}

}  // namespace
}  // namespace tellurion
