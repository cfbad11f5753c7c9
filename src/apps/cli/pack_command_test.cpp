#include <cmath>

#include "apps/cli/progress_bar.h"
#include "apps/cli/test_program.h"
#include "io/test_rasters.h"
#include "tiles/connection.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

class PackCommand : public ProgramTest {
 protected:
  PackCommand() {
    writeRaster(folder / "a.tif", {.width = 1500, .height = 700, .value = [](int x, int y, int) {
                                     return 600 + 90 * std::sin(x / 7.0) * std::cos(y / 5.0);
                                   }});
  }

  // In `script`, "$0" is the program.
  Outcome shell(const std::string& script) {
    environment = {"bash", "-c", script};
    Outcome outcome = run({});
    environment.clear();
    return outcome;
  }

  std::string checksumsOf(const std::string& name) const {
    std::string all;
    EXPECT_TRUE(Connection(folder / name, Connection::Access::kRead, name)
                    .run("SELECT id, checksum FROM layer_tiles UNION ALL SELECT id, checksum FROM "
                         "chunks ORDER BY 1, 2",
                         {},
                         [&](const Row& row) { all += row.text(0) + " " + row.text(1) + "\n"; }));
    return all;
  }
};

TEST_F(PackCommand, ShardsMadeByGnuParallelEqualOneRun) {
  const Outcome outcome = shell(R"(
    seq 4 | HOME=$PWD parallel "$0" pack a.tif --shard {}/4 --threads 1 -o shard-{}.pack &&
    "$0" pack shard-*.pack -o joined.pack && "$0" pack a.tif -o one.pack --json)");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr(R"("kind":"elevation")"));
  EXPECT_EQ(checksumsOf("joined.pack"), checksumsOf("one.pack"));
}

TEST_F(PackCommand, AFullDiskOrAKillSparesTheEarlierOutput) {
  for (const std::string name : {"a.pack", "a.mbtiles", "a.pmtiles"}) {
    ASSERT_EQ(run({"pack", "a.tif", "-o", name, "--bounds", "11,48,11.1,48.1"}).status, 0);
    const std::string earlier = readText(folder / name);
    const Outcome full = shell("ulimit -f 300; \"$0\" pack a.tif -o " + name);
    EXPECT_EQ(full.status, 1);
    EXPECT_THAT(full.err, HasSubstr(name + ": cannot be written"));
    EXPECT_TRUE(readText(folder / name) == earlier);
  }
  const std::string earlier = readText(folder / "a.pack");
  ASSERT_EQ(run({"pack", "a.tif", "-o", "whole.pack"}).status, 0);
  // However far it has come, the output is the earlier one or the new one.
  shell(R"(rm -f a.pack.part; "$0" pack a.tif -o a.pack & pid=$!
           while [[ ! -s a.pack.part ]] && kill -0 $pid; do :; done; kill -9 $pid; wait)");
  EXPECT_TRUE(readText(folder / "a.pack") == earlier ||
              checksumsOf("a.pack") == checksumsOf("whole.pack"));
  ASSERT_EQ(run({"pack", "a.tif", "-o", "a.pack"}).status, 0);
  EXPECT_EQ(checksumsOf("a.pack"), checksumsOf("whole.pack"));
}

TEST_F(PackCommand, BadUsageNamesTheOption) {
  for (const auto& [option, value] : {std::pair{"--shard", "5/4"},
                                      {"--shard", "3"},
                                      {"--bounds", "11,48,12,47"},
                                      {"--max-level", "25"},
                                      {"--opacity", "2"}}) {
    EXPECT_THAT(refusal(2, {"pack", "a.tif", "-o", "a.pack", option, value}), HasSubstr(option));
  }
}

TEST(ProgressBar, GivesTheTimeLeftAtThisRunsRate) {
  Instant now;
  Progress last;
  ProgressMeter meter([&](const Progress& progress) { last = progress; }, 100, [&] { return now; });
  meter.setStage("imagery");
  meter.skip(40);
  EXPECT_EQ(progressText(last), "imagery  [########............]  40%");
  now += std::chrono::seconds(16);
  meter.advance(10);
  EXPECT_EQ(progressText(last), "imagery  [##########..........]  50%  1 min 20 s left");
  EXPECT_EQ(bytesText(999'700), "1 MB");
}

}  // namespace
}  // namespace tellurion
