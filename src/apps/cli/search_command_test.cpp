#include <fstream>

#include "apps/cli/test_program.h"

namespace tellurion {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

using SearchCommand = ProgramTest;

TEST_F(SearchCommand, ListsBuiltInAndOwnPlacesWithoutWritingAnything) {
  environment = {"HOME=/nonexistent", "XDG_CACHE_HOME=/nonexistent"};
  EXPECT_EQ(run({"search", "paris", "tx"}).out,
            "33.66090, -95.55550    Paris, Texas, United States (town)\n");
  EXPECT_THAT(run({"search", "newport", "--near", "Cardiff", "--limit", "1", "--json"}).out,
              AllOf(StartsWith(R"({"results":[{"lat":51.5877,"lon":-2.9984,"name":"Newport")"),
                    testing::Not(HasSubstr("},{"))));
  EXPECT_EQ(run({"search", "-33.5,-70.25"}).out, "-33.50000, -70.25000\n");

  std::ofstream(folder / "camps.csv") << "name,easting,northing\nBase \x1b[2J camp,321550,507210\n";
  const Outcome own =
      run({"search", "base", "--places", "camps.csv", "--crs", "EPSG:27700", "--no-base"});
  EXPECT_THAT(own.out, AllOf(StartsWith("54.454"), testing::Not(HasSubstr("\x1b")))) << own.err;
}

TEST_F(SearchCommand, FindingNothingIsNoErrorButBadInputIs) {
  const Outcome none = run({"search", "qqqxqqq", "--json"});
  EXPECT_EQ(none.status, 0);
  EXPECT_EQ(none.out, "{\"results\":[]}\n");
  EXPECT_THAT(refusal(1, {"search", "a", "--places", "missing.csv"}), HasSubstr("missing.csv"));
  EXPECT_THAT(refusal(2, {"search", "91,0"}), HasSubstr("pole"));
  EXPECT_THAT(refusal(2, {"search", "a", "--limit", "0"}), HasSubstr("--limit"));
}

TEST_F(SearchCommand, NamesArePositionsInOtherCommands) {
  const Outcome heights =
      run({"height", "--at", "Innsbruck", "--at", "1,2", "--at", "Springfield"});
  EXPECT_THAT(heights.out, AllOf(StartsWith("47.2627"), HasSubstr("\n1.000000,2.000000")));
  EXPECT_THAT(heights.err, StartsWith("tellurion: warning: 'Springfield' is taken to be"));
  EXPECT_THAT(run({"render", "--look-at", "Innsbruck", "--2d", "--size", "33x33", "--pick", "16,16",
                   "-o", "a.png", "--json"})
                  .out,
              HasSubstr(R"("lat":47.26)"));
  EXPECT_THAT(refusal(2, {"render", "--at", "Edinbrugh", "-o", "b.png"}), HasSubstr("Edinburgh"));
  EXPECT_THAT(refusal(2, {"check", "a.pack", "--at", "Edinbrugh", "--radius", "1km"}),
              HasSubstr("Edinburgh"));
}

}  // namespace
}  // namespace tellurion
