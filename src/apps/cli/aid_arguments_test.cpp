#include "apps/cli/test_program.h"
#include "apps/cli/view_arguments.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

ViewArguments parsed(std::vector<std::string> arguments) {
  return std::get<ViewArguments>(parseViewArguments(std::move(arguments)));
}

TEST(AidArguments, ContoursTakeNoValueAndAnIntervalTurnsThemOn) {
  const ViewArguments plain = parsed({"--contours", "dem.tif", "--slope", "--grid", "bng"});
  EXPECT_THAT(plain.inputs, testing::ElementsAre("dem.tif"));
  EXPECT_EQ(plain.picture.aids,
            (scene::Aids{.contours = true, .slope = true, .grid = scene::GridKind::kBritish}));
  const scene::Aids fixed = parsed({"--contour-interval", "100ft"}).picture.aids;
  EXPECT_TRUE(fixed.contours);
  EXPECT_DOUBLE_EQ(fixed.contourMetres.value(), 30.48);
}

TEST(AidArguments, APulsesSettingsHoldForEveryPulse) {
  const std::vector<Pulse> pulses =
      parsed({"--pulse-form", "disc", "--pulse", "-33,18", "--pulse-age", "3", "--pulse", "47,11",
              "--pulse-look", "muted"})
          .picture.pulses;
  ASSERT_EQ(pulses.size(), 2);
  EXPECT_EQ(pulses[0].origin, latLon(-33, 18));
  for (const Pulse& pulse : pulses) {
    EXPECT_TRUE(pulse.form == Pulse::Form::kDisc && !pulse.vivid && pulse.age.count() == 3);
  }
}

using AidProgram = ProgramTest;

TEST_F(AidProgram, RendersTilesAndRefusesWhatDoesNotApply) {
  const Outcome done = run({"render", "--grid", "mgrs", "--contours", "-o", "map.mbtiles",
                            "--bounds", "11,47,11.1,47.1", "--min-level", "3", "--max-level", "4",
                            "--tile-format", "jpg", "--json"});
  EXPECT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(done.out, testing::ContainsRegex("\"tiles\": ?2"));
  EXPECT_THAT(run({"info", "map.mbtiles"}).out, HasSubstr("Blue Marble"));

  EXPECT_THAT(refusal(2, {"render", "-o", "a.png", "--grid", "os"}), HasSubstr("bng"));
  EXPECT_THAT(refusal(2, {"render", "-o", "a.png", "--max-level", "3"}), HasSubstr(".mbtiles"));
  EXPECT_THAT(refusal(2, {"render", "-o", "a.mbtiles", "--at", "47,11"}), HasSubstr("--bounds"));
  EXPECT_THAT(refusal(1, {"render", "-o", "none/a.mbtiles"}), HasSubstr("No such file"));
}

}  // namespace
}  // namespace tellurion
