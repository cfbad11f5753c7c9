#include <nlohmann/json.hpp>

#include <cmath>
#include <fstream>

#include "apps/cli/test_program.h"
#include "astro/satellites/test_satellites.h"
#include "astro/test_kernels.h"

namespace tellurion {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class EphemerisProgram : public ProgramTest {
 protected:
  nlohmann::json ask(std::vector<std::string> words) const {
    words.insert(words.begin(), "ephemeris");
    words.emplace_back("--json");
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }
};

// The total eclipse at Dallas, at its greatest.
TEST_F(EphemerisProgram, TheMoonCoversTheSun) {
  const auto sun = ask({"Sun", "--from", "32.78,-96.80", "--time", "2024-04-08T18:42:40Z"});
  const auto moon = ask({"moon", "--from", "32.78,-96.80", "--time", "2024-04-08T18:42:40Z"});
  EXPECT_NEAR(sun["elevation_deg"], 64.6, 0.1);
  EXPECT_NEAR(moon["elevation_deg"], sun["elevation_deg"], 0.015);
  EXPECT_NEAR(moon["azimuth_deg"], sun["azimuth_deg"], 0.03);
  EXPECT_NEAR(moon["diameter_arcsec"].get<double>() / sun["diameter_arcsec"].get<double>(), 1.056,
              0.002);
  EXPECT_EQ(moon["lit_fraction"], 0);
  EXPECT_TRUE(sun["phase_deg"].is_null());
}

TEST_F(EphemerisProgram, ThePositionIsFromAnyCentreAndTheSiteOnAnyBody) {
  const auto earth = ask({"Earth", "--time", "2023-02-24T23:58:50.816Z"});
  EXPECT_EQ(earth["center"], "Sun");
  EXPECT_NEAR(earth["position_km"][0], -135038228, 15);
  EXPECT_NEAR(ask({"Io", "--center", "Jupiter"})["distance_km"], 421800, 2000);
  EXPECT_GT(ask({"Earth", "--body", "Moon", "--from", "0,0"})["elevation_deg"], 79);
  EXPECT_GE(ask({"--list"})["bodies"].size(), 60U);
  EXPECT_THAT(run({"ephemeris", "Mars", "--time", "2020-10-13T22:00Z"}).out,
              AllOf(HasSubstr("Mars from Earth"), HasSubstr("01h 21m"), HasSubstr("+05° 20′")));
}

TEST_F(EphemerisProgram, FindsASatelliteByNameOrNumber) {
  std::ofstream(folder / "a.tle") << astro::kTestTle;
  const std::string time = "2025-06-01T00:00Z";
  EXPECT_NEAR(ask({"90002", "--elements", "a.tle", "--time", time})["distance_km"], 42164, 20);
  // Its angles add up to 260°, and the sidereal time is 249.7°.
  const auto high = ask({"high one", "--elements", "a.tle", "--time", time, "--from", "0,10.3"});
  EXPECT_GT(high["elevation_deg"], 89.7);
  EXPECT_NEAR(high["range_km"], 35786, 20);
  EXPECT_THAT(run({"ephemeris", "90002", "--elements", "a.tle", "--time", "2026"}).err,
              HasSubstr("warning"));
}

TEST_F(EphemerisProgram, TakesBodiesAndKernelsAsInputsOrAsLayersOfAScene) {
  std::ofstream(folder / "my.bodies") << "[Probe]\nparent = Moon\nnaif = -5\nradius_km = 0.01\n";
  std::ofstream(folder / "my.bsp", std::ios::binary)
      << astro::kernelBytes({{-5, 301, {{3000, 0, 4000}}}});
  const auto found = ask({"Probe", "my.bodies", "my.bsp", "--center", "Moon", "--time", "2020"});
  EXPECT_EQ(found["position_km"], nlohmann::json({3000, 0, 4000}));
  EXPECT_EQ(ask({"Probe", "my.bodies", "my.bsp", "--time", "2020"})["center"], "Earth");
  EXPECT_EQ(found["sources"], nlohmann::json({"my.bsp"}));
  EXPECT_THAT(run({"ephemeris", "Mars", "my.bsp", "--time", "2050"}).err,
              HasSubstr("my.bsp: it does not cover 2050-01-01"));
  EXPECT_THAT(run({"info", "my.bsp"}).out,
              AllOf(HasSubstr("from Moon"), HasSubstr("1968-04-24 to 2031-09-09")));
  EXPECT_THAT(run({"info", "my.bodies", "--json"}).out,
              AllOf(HasSubstr(R"("kind":"bodies")"), HasSubstr(R"("parent":"Moon")")));

  std::ofstream(folder / "plan.tellurion")
      << R"({"tellurion_scene": 1, "layers": [{"map": "my.bsp"}, {"map": "my.bodies"}]})";
  EXPECT_EQ(ask({"Probe", "plan.tellurion", "--center", "Moon", "--time", "2020"}), found);
}

TEST_F(EphemerisProgram, NamesWhatIsWrong) {
  EXPECT_THAT(refusal(2, {"ephemeris", "Vulcan"}), HasSubstr("'Vulcan'"));
  EXPECT_THAT(refusal(2, {"ephemeris", "Mars", "--center", "Jupitr"}), HasSubstr("Jupiter"));
  EXPECT_THAT(refusal(1, {"ephemeris", "Mars", "--time", "3500-01-01"}),
              AllOf(HasSubstr("3500-01-01"), HasSubstr("Mars")));
  EXPECT_THAT(refusal(2, {"ephemeris"}), HasSubstr("needs a body"));
  EXPECT_THAT(refusal(1, {"ephemeris", "Mars", "none.bsp"}), HasSubstr("none.bsp"));
  std::ofstream(folder / "a.bodies") << "[Mars]\nmap = none.png\n";
  EXPECT_THAT(refusal(1, {"ephemeris", "Mars", "a.bodies"}), HasSubstr("none.png"));
}

}  // namespace
}  // namespace tellurion
