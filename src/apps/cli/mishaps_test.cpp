// A full disk and a lost graphics device, through the program.
#include <map>

#include "apps/cli/command.h"
#include "apps/cli/test_program.h"
#include "gpu/test_faults.h"
#include "io/test_rasters.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Words = std::vector<std::string>;

Words wordsOf(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

class Mishap : public ProgramTest {
 protected:
  Mishap() {
    fs::create_directory(folder / "out");
    writeRaster(folder / "dem.tif", {.width = 200, .height = 200, .value = [](int x, int y, int) {
                                       return 600 + (x * 7919 + y * y * 104729) % 97;
                                     }});
    std::string table = "name,lat,lon,time\n";
    for (int i = 0; i < 60; ++i) {
      table += fmt::format("Team {},48.1{:02},11.1{:02},2026-06-01T09:{:02}Z\n", i % 20, i,
                           i * i % 97, i);
    }
    writeText(folder / "teams.csv", table);
  }

  std::map<fs::path, std::string> outputs() const {
    std::map<fs::path, std::string> all;
    for (const auto& entry : fs::recursive_directory_iterator(folder / "out"))
      all[entry.path().filename()] = entry.is_directory() ? "" : readText(entry);
    return all;
  }

  // No file can grow past that size, though the program's messages fit.
  Outcome runWithRoom(int bytes, const std::string& line) {
    environment = {"XDG_CACHE_HOME=" + (folder / "cache").string(), "prlimit",
                   fmt::format("--fsize={}", bytes)};
    return run(wordsOf(line));
  }

  void expectNothingLost(const std::string& command, const std::string& names) {
    for (const std::string& name : wordsOf(names)) {
      SCOPED_TRACE(fmt::format("{} {}", command, name));
      writeText(folder / "out" / name, "earlier");
      const auto before = outputs();
      const Outcome outcome = runWithRoom(600, fmt::format("{} out/{}", command, name));
      EXPECT_EQ(outcome.status, 1);
      EXPECT_THAT(outcome.err, HasSubstr("out/" + name + ": cannot be written"));
      EXPECT_EQ(outputs(), before);
    }
  }
};

TEST_F(Mishap, AFullDiskSparesEarlierPlans) {
  expectNothingLost(
      "convert teams.csv",
      "a.tellurion a.tellurionz a.kmz a.kml a.gpx a.geojson a.csv a.shp a.zip a.gpkg a.dpk a.cot");
}

TEST_F(Mishap, AFullDiskSparesEarlierResults) {
  expectNothingLost("viewshed dem.tif --at 48.1,11.1 --height 90 --radius 5km -o",
                    "a.tif a.kmz a.geojson");
  expectNothingLost("los dem.tif --from 48.1,11.1 --to 48.15,11.15 -o", "a.csv a.png");
  expectNothingLost("heightmap dem.tif --size 64x64 -o", "a.r16");
}

// An earlier journal goes on from its last whole record.
TEST_F(Mishap, AServerWithoutRoomForItsJournalSaysSoAndLeavesNoPart) {
  const Outcome outcome = runWithRoom(600, "serve teams.csv --port 0 --seconds 0 --journal out");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("out/journal: cannot be written"));
  EXPECT_THAT(outputs(), testing::IsEmpty());
}

TEST_F(Mishap, ALostDeviceFailsAPictureOrAFilmCleanly) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  for (const auto& [command, name, submissions] :
       {std::tuple("render", "a.png", 0), std::tuple("video --seconds 2 --fps 10", "a.mp4", 12)}) {
    // Only this process has the faults, so it runs the command itself.
    const auto runAndCheck =
        [&, words = wordsOf(fmt::format("{} dem.tif --size 64x48 -o out/{}", command, name)),
         output = fs::path("out") / name, left = submissions] {
          fs::current_path(folder.path());
          writeText(output, "earlier");
          const auto before = outputs();
          gpu::testFaults().submissionsLeft = left;
          const int status = runCommand(words);
          const bool spared = outputs() == before;
          fs::remove_all(folder.path());
          std::exit(spared ? status : 99);
        };
    EXPECT_EXIT(runAndCheck(), testing::ExitedWithCode(1),
                "tellurion: The graphics device failed .*DeviceLost");
  }
}

}  // namespace
}  // namespace tellurion
