#include <nlohmann/json.hpp>

#include <fstream>

#include "apps/cli/test_program.h"
#include "base/files.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

class ConvertCommand : public ProgramTest {
 protected:
  ConvertCommand() {
    std::ofstream(folder / "teams.csv")
        << "name;lat;lon;radius_m\nBern;46,95;7,45;\nLost;;;\nZone;47;7,5;500\n";
  }
};

TEST_F(ConvertCommand, CountsWhatItWroteAndWhatItLeftOut) {
  const Outcome outcome = run({"convert", "teams.csv", "teams.kmz", "--json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("teams.csv, line 3"));
  EXPECT_EQ(nlohmann::json::parse(outcome.out),
            nlohmann::json::parse(R"({"items": 2, "entities": 1, "tracks": 0,
    "overlays": 1, "layers": 1, "skipped": 1, "skips": [{"line": 3, "reason": "It has no position."}],
    "files": ["teams.kmz"]})"));
}

TEST_F(ConvertCommand, ScenesGoBothWaysAndAreTheSameEachTime) {
  for (const char* output : {"a.tellurion", "b.tellurion", "direct.geojson"})
    ASSERT_EQ(run({"convert", "teams.csv", output}).status, 0);
  ASSERT_EQ(run({"convert", "a.tellurion", "a.geojson"}).status, 0);
  EXPECT_EQ(valueOf(readFile(folder / "a.tellurion")), valueOf(readFile(folder / "b.tellurion")));
  EXPECT_EQ(valueOf(readFile(folder / "a.geojson")), valueOf(readFile(folder / "direct.geojson")));
}

TEST_F(ConvertCommand, RefusesToHarmItsInputOrToGuessAFormat) {
  std::filesystem::create_symlink("teams.csv", folder / "link.csv");
  EXPECT_THAT(refusal(1, {"convert", "teams.csv", "link.csv"}), HasSubstr("never overwritten"));
  EXPECT_THAT(refusal(2, {"convert", "teams.csv", "teams.czml"}), HasSubstr(".kmz"));
  EXPECT_THAT(refusal(1, {"convert", "absent.gpx", "a.kml"}), HasSubstr("absent.gpx"));
  std::ofstream(folder / "grid.csv") << "x,y\n651409,313177\n";
  std::ofstream(folder / "grid.prj") << "EPSG:27700";
  EXPECT_THAT(refusal(1, {"convert", "grid.csv", "grid.shp"}), HasSubstr("grid.prj"));
  EXPECT_FALSE(std::filesystem::exists(folder / "grid.dbf"));
}

}  // namespace
}  // namespace tellurion
