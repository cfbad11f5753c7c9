#include <algorithm>

#include "apps/cli/test_program.h"
#include "base/child_process.h"
#include "io/test_rasters.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using Words = std::vector<std::string>;

class VideoProgram : public ProgramTest {
 protected:
  VideoProgram() { writeRaster(folder / "dem.tif"); }

  static Words video(const Words& more) {
    Words words{"video", "dem.tif", "--no-base", "--no-credits", "--size", "96x64"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }
  std::string succeed(const Words& words) const {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }
  static std::string outputOf(const std::string& program, const Words& words) {
    const auto ending = valueOf(ChildProcess::start(program, words))->finish();
    EXPECT_EQ(ending.fault + ending.errors, "");
    return ending.output;
  }
  std::string probe(const std::string& name, const std::string& entries) const {
    return outputOf("ffprobe", {"-v", "error", "-count_frames", "-show_entries", entries, "-of",
                                "default=nw=1", folder / name});
  }
  Image picture(const std::string& name) const {
    return valueOf(decodeImage(valueOf(readFile(folder / name))));
  }
  std::ptrdiff_t fileCount() const {
    return std::distance(fs::directory_iterator(folder.path()), {});
  }

  // In place of the real one.
  void fakeFfmpeg(const std::string& script) {
    fs::permissions(writeText(tools / "ffmpeg", "#!/bin/sh\n" + script), fs::perms::owner_all);
    environment = {"PATH=" + tools.path().string() + ":/usr/bin:/bin"};
  }

  TemporaryFolder tools;
};

TEST_F(VideoProgram, WritesAnMp4InTrueColoursUnderAnyName) {
  const std::string name = "-pipe:1 '%d'.mp4";
  EXPECT_THAT(succeed(video({"--at", "48.18,11.03", "--pitch", "80", "--background", "#20c040",
                             "--seconds", "0.25", "--json", "--output=" + name})),
              HasSubstr(R"("frames":6)"));
  EXPECT_THAT(probe(name, "stream"),
              AllOf(HasSubstr("codec_name=h264"), HasSubstr("pix_fmt=yuv420p"),
                    HasSubstr("color_space=bt709"), HasSubstr("color_range=tv"),
                    HasSubstr("avg_frame_rate=24/1"), HasSubstr("nb_read_frames=6")));
  const std::string bytes = readText(folder / name);
  EXPECT_LT(bytes.find("moov"), bytes.find("mdat"));

  // By the equations of ITU-R BT.709. BT.601 would give 139, 96 and 67.
  const double luma = (0.2126 * 0x20 + 0.7152 * 0xc0 + 0.0722 * 0x40) / 255;
  const std::string planes = outputOf(
      "ffmpeg", {"-v", "error", "-i", folder / name, "-frames:v", "1", "-f", "rawvideo", "pipe:1"});
  ASSERT_EQ(planes.size(), 96 * 64 * 3 / 2);
  const auto level = [&](std::size_t at) { return static_cast<std::uint8_t>(planes[at]); };
  EXPECT_NEAR(level(0), 16 + 219 * luma, 1.5);
  EXPECT_NEAR(level(std::size_t{96} * 64), 128 + 224 * (0x40 / 255.0 - luma) / 1.8556, 1.5);
  EXPECT_NEAR(level(planes.size() - 1), 128 + 224 * (0x20 / 255.0 - luma) / 1.5748, 1.5);
}

TEST_F(VideoProgram, ShardsJoinIntoOneEvenFilm) {
  const auto shard = [&](const char* part, const char* name, const char* sweep = "90") {
    succeed(video({"--sweep", sweep, "--seconds", "0.5", "--shard", part, "-o", name}));
  };
  shard("1/2", "it's 1.mp4");
  shard("2/2", "2.mp4");
  shard("2/2", "other.mp4", "80");
  EXPECT_THAT(succeed({"video", "2.mp4", "it's 1.mp4", "-o", "all.mp4"}), HasSubstr("12 frames"));
  std::string times;
  for (int frame = 0; frame < 12; ++frame) times += fmt::format("pts_time={:.6f}\n", frame / 24.0);
  EXPECT_EQ(probe("all.mp4", "frame=pts_time"), times);

  EXPECT_THAT(refusal(1, {"video", "2.mp4", "-o", "x.mp4"}), HasSubstr("1/2 is missing"));
  EXPECT_THAT(refusal(1, {"video", "2.mp4", "2.mp4", "-o", "x.mp4"}), HasSubstr("Leave one out"));
  EXPECT_THAT(refusal(1, {"video", "it's 1.mp4", "other.mp4", "-o", "x.mp4"}),
              HasSubstr("another film"));
  EXPECT_THAT(refusal(1, {"video", "all.mp4", "-o", "x.mp4"}), HasSubstr("not a shard"));
  EXPECT_THAT(refusal(1, {"video", "2.mp4", "it's 1.mp4", "-o", "2.mp4"}), HasSubstr("an input"));
}

TEST_F(VideoProgram, AStillCameraShowsWhatRenderDoesAtEachTime) {
  writeText(folder / "walk.gpx", R"(<gpx version="1.1"><trk><name>Walker</name><trkseg>
      <trkpt lat="48.17" lon="11.02"><time>2025-06-01T09:00:00Z</time></trkpt>
      <trkpt lat="48.18" lon="11.04"><time>2025-06-01T11:00:00Z</time></trkpt></trkseg></trk></gpx>)");
  Words words = video({"walk.gpx", "--look-at", "48.175,11.03", "--range", "3km", "--no-labels"});
  Words film = words;
  film.insert(film.end(), {"--speed", "3600", "--fps", "1", "--seconds", "2", "-o", "f%d.png"});
  succeed(film);
  words[0] = "render";
  words.insert(words.end(), {"--time", "2025-06-01T10:00Z", "-o", "ten.png"});
  succeed(words);
  // A film's symbols are blended by the processor, which rounds in its own way.
  const auto alike = [](Rgba a, Rgba b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) <= 1;
  };
  EXPECT_TRUE(std::ranges::equal(picture("f2.png").pixels, picture("ten.png").pixels, alike));
  EXPECT_FALSE(std::ranges::equal(picture("f1.png").pixels, picture("ten.png").pixels, alike));

  succeed(video({"walk.gpx", "--chase", "Walker", "--fps", "0.1", "-o", "chase.jpg"}));
  EXPECT_FALSE(picture("chase-00001.jpg") == picture("chase-00002.jpg"));
  EXPECT_THAT(refusal(1, video({"walk.gpx", "--chase", "walk", "-o", "x.mp4"})),
              HasSubstr("\"Walker\""));
}

TEST_F(VideoProgram, MakesTheFolderForItsFrames) {
  const Outcome made = run(video({"--seconds", "2", "--fps", "1", "-o", "frames/%04d.png"}));
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_TRUE(exists(folder / "frames/0002.png"));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "frames"), {}), 2);
}

TEST_F(VideoProgram, RefusesWhatCannotBeFilmed) {
  EXPECT_THAT(refusal(2, {"video", "--size", "101x64", "-o", "a.mp4"}), HasSubstr("102x64"));
  EXPECT_THAT(refusal(2, video({"-o", "a.gif"})), HasSubstr(".mp4"));
  EXPECT_THAT(refusal(1, video({"-o", "none/a.mp4"})), HasSubstr("folder"));
  EXPECT_THAT(refusal(1, video({"-o", "none/deeper/a.png"})), HasSubstr("folder"));
  EXPECT_THAT(refusal(2, video({"-o", "frames/a.gif"})), HasSubstr(".mp4"));
  EXPECT_THAT(refusal(2, video({"--orbit", "--bookmarks", "-o", "a.mp4"})), HasSubstr("only one"));
  EXPECT_THAT(refusal(2, video({"--orbit", "--2d", "-o", "a.mp4"})), HasSubstr("3D"));
  EXPECT_THAT(refusal(1, video({"--bookmarks", "-o", "a.mp4"})), HasSubstr("two bookmarks"));
  EXPECT_THAT(refusal(2, video({"--skip", "11", "-o", "a.mp4"})),
              HasSubstr("lasts 10 s, so nothing is left"));
  EXPECT_THAT(refusal(2, video({"--fps", "1", "--shard", "1/11", "-o", "a.mp4"})),
              HasSubstr("too few"));
  EXPECT_EQ(fileCount(), 1);
}

TEST_F(VideoProgram, AFailureLeavesTheEarlierFileAndNothingElse) {
  writeText(folder / "a.mp4", "earlier");
  const Words words = video({"-o", "a.mp4"});
  environment = {"PATH=" + tools.path().string()};
  EXPECT_THAT(refusal(1, words), HasSubstr("apt install ffmpeg"));
  fakeFfmpeg("for last; do :; done; echo half > \"${last#file:}\"; echo No space left >&2; exit 1");
  EXPECT_THAT(refusal(1, words), HasSubstr("a.mp4: ffmpeg failed (No space left)"));
  fakeFfmpeg("head -c 50000 > /dev/null; kill -KILL $$");
  EXPECT_THAT(refusal(1, words), HasSubstr("ffmpeg failed (Killed)"));
  fakeFfmpeg("head -c 50000 > /dev/null; kill -TERM $PPID; cat > /dev/null");
  EXPECT_THAT(refusal(1, words), HasSubstr("nothing was written"));
  EXPECT_EQ(readText(folder / "a.mp4"), "earlier");
  EXPECT_EQ(fileCount(), 2);
}

}  // namespace
}  // namespace tellurion
