#include <nlohmann/json.hpp>

#include <atomic>
#include <csignal>
#include <sstream>

#include "apps/cli/test_program.h"
#include "engine/area.h"
#include "engine/fetch/test_sources.h"
#include "io/test_rasters.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class FetchProgram : public ProgramTest {
 protected:
  nlohmann::json json(std::vector<std::string> arguments, int status = 0) {
    arguments.emplace_back("--json");
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }

  TestMirror mirror;
};

TEST_F(FetchProgram, ListsSourcesAndRefusesBadUsageOffline) {
  EXPECT_THAT(run({"fetch", "--list"}).out,
              AllOf(HasSubstr("* copernicus "), HasSubstr("  mapterhorn")));
  EXPECT_EQ(json({"fetch", "--list"})["sources"].size(), 10U);
  EXPECT_THAT(refusal(2, {"fetch", "-o", "a.pack"}), HasSubstr("--bounds"));
  EXPECT_THAT(refusal(2, {"fetch", "--at", "46,7", "-o", "a.pack"}), HasSubstr("--radius"));
  EXPECT_THAT(refusal(2, {"fetch", "--bounds", "7,46,8,47"}), HasSubstr("-o"));
  writeText(folder / "bad.json", "[]");
  EXPECT_THAT(refusal(1, {"fetch", "--list", "--catalogue", "bad.json"}), HasSubstr("bad.json"));
  EXPECT_THAT(refusal(1, {"check", "none.pack"}), HasSubstr("none.pack"));
  EXPECT_EQ(mirror.requestsFor("/"), 0U);
}

TEST_F(FetchProgram, CheckNamesAGapAndTheFetchThatFillsIt) {
  serveCopernicus(mirror, {{46, 7}});
  const std::vector<std::string> first{"fetch",    "copernicus", "--at", "46.2,7.2",
                                       "--radius", "5km",        "-o",   "a.pack"};
  std::vector<std::string> dry = first;
  dry.emplace_back("--dry-run");
  EXPECT_THAT(run(dry).out, AllOf(HasSubstr("10 × 10 km"), HasSubstr("© DLR e.V. 2010-2014"),
                                  HasSubstr("EGM2008"), HasSubstr("To download")));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
  const Outcome fetched = run(first);
  EXPECT_THAT(fetched.err, HasSubstr("© DLR e.V. 2010-2014"));
  EXPECT_THAT(fetched.out, HasSubstr("Wrote a.pack"));
  EXPECT_EQ(run({"check", "a.pack", "--at", "46.2,7.2", "--radius", "5km"}).status, 0);

  const std::vector<std::string> wider{"check", "a.pack", "--bounds", "7.1,46.1,7.6,46.25",
                                       "--map", "map.png"};
  EXPECT_THAT(run(wider).out,
              AllOf(HasSubstr("Gap 1. Missing"), HasSubstr("To fill: tellurion fetch copernicus")));
  ASSERT_OK(
      readFile(folder / "map.png").and_then([](const Bytes& png) { return decodeImage(png); }));
  const auto gaps = json(wider, 1)["gaps"];
  ASSERT_EQ(gaps.size(), 1U);
  std::istringstream command(gaps[0]["fetch"].get<std::string>());
  const std::vector<std::string> words(std::istream_iterator<std::string>(command), {});
  EXPECT_EQ(run({words.begin() + 1, words.end()}).status, 0);
  EXPECT_EQ(json(wider)["ok"], true);
}

TEST_F(FetchProgram, ResumesAfterAKill) {
  const Bounds area{7.3, 46.2, 7.95, 46.35};
  serveTerrainTiles(mirror, area, 12);
  writeText(folder / "one.json", R"({"sources": {"terrain-tiles": {"connections": 1}}})");
  const std::vector<std::string> words{
      "fetch",       "terrain-tiles", "--bounds", boundsText(area), "--max-level", "12",
      "--catalogue", "one.json",      "-o",       "a.pack"};
  // The shell notes its process id, and then becomes the program.
  environment = {"sh", "-c", R"(echo $$ >pid; exec "$0" "$@")"};
  std::atomic<int> requests = 0;
  mirror.server.intercept([&](const auto&, TestServer::Reply&) {
    if (++requests == 11) kill(std::stoi(readText(folder / "pid")), SIGKILL);
  });
  EXPECT_EQ(run(words).status, 128 + SIGKILL);
  EXPECT_FALSE(std::filesystem::exists(folder / "a.pack"));
  EXPECT_GE(json(words)["sources"][0]["pieces_resumed"], 2);
  EXPECT_EQ(run({"check", "a.pack", "--bounds", boundsText(area)}).status, 0);
}

}  // namespace
}  // namespace tellurion
