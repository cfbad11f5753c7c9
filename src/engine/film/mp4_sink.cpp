#include "engine/film/mp4_sink.h"

#include "base/system.h"
#include "engine/film/ffmpeg.h"

namespace tellurion {
namespace {

constexpr const char* kStagedName = "film.mp4";

class Mp4Sink : public FrameSink {
 public:
  Mp4Sink(std::filesystem::path output, const StagingFolder& staging,
          std::unique_ptr<ChildProcess> ffmpeg)
      : output_(std::move(output)), staging_(staging), ffmpeg_(std::move(ffmpeg)) {}

  std::size_t lanes() const override { return 1; }

  Result<> write(std::int64_t /*frame*/, const Image& image) override {
    if (ffmpeg_->write({reinterpret_cast<const std::uint8_t*>(image.pixels.data()), image.bytes()}))
      return {};
    if (const auto ended = finishFfmpeg(*ffmpeg_, output_); !ended) return failure(ended);
    return fail(ErrorKind::kUnavailable,
                "{}: ffmpeg ended before it had all the frames. Check that it works.",
                output_.string());
  }

  Result<> finish(const std::filesystem::path& soundtrack) override {
    if (const auto ended = finishFfmpeg(*ffmpeg_, output_); !ended) return failure(ended);
    if (auto added = soundtrack.empty() ? Result<>() : addSound(soundtrack); !added) return added;
    return publishMp4(staging_, output_);
  }

 private:
  // The sound follows what scripts do in each frame, so it is whole only after the last.
  Result<> addSound(const std::filesystem::path& wav) {
    const std::filesystem::path silent = staging_ / "silent.mp4";
    if (auto moved = moveIntoPlace(staging_ / kStagedName, silent); !moved) return moved;
    std::vector<std::string> arguments = mp4Arguments(staging_);
    arguments.insert(arguments.begin(),
                     {"-f", "mp4", "-i", ffmpegName(silent), "-f", "wav", "-i", ffmpegName(wav),
                      "-c:v", "copy", "-c:a", "aac", "-b:a", "192k"});
    return startFfmpeg(std::move(arguments), output_).and_then([&](const auto& ffmpeg) {
      return finishFfmpeg(*ffmpeg, output_).map([](const auto&...) {});
    });
  }

  std::filesystem::path output_;
  const StagingFolder& staging_;
  std::unique_ptr<ChildProcess> ffmpeg_;
};

}  // namespace

Result<std::unique_ptr<FrameSink>> mp4Sink(Mp4Spec spec, const StagingFolder& staging) {
  std::vector<std::string> arguments;
  const auto add = [&](const std::vector<std::string>& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
  };
  add({"-f", "rawvideo", "-pixel_format", "rgb0", "-framerate", fmt::format("{}", spec.fps)});
  add({"-video_size", fmt::format("{}x{}", spec.size.x, spec.size.y), "-i", "pipe:0"});
  // Left alone, ffmpeg converts by BT.601 whatever the tags say, and players shift the colours.
  add({"-vf",
       "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp"});
  add({"-pix_fmt", "yuv420p", "-color_range", "tv", "-colorspace", "bt709"});
  add({"-color_primaries", "bt709", "-color_trc", "bt709"});
  // The third mode of adaptive quantisation keeps bands out of dark skies.
  add({"-c:v", "libx264", "-preset", "medium", "-crf", "18", "-aq-mode", "3"});
  if (!spec.comment.empty()) add({"-metadata", "comment=" + spec.comment});
  add(mp4Arguments(staging));
  auto ffmpeg = startFfmpeg(std::move(arguments), spec.output);
  if (!ffmpeg) return failure(ffmpeg);
  return std::make_unique<Mp4Sink>(std::move(spec.output), staging, std::move(*ffmpeg));
}

std::vector<std::string> mp4Arguments(const StagingFolder& staging) {
  return {"-movflags", "+faststart", "-f", "mp4", ffmpegName(staging / kStagedName)};
}

Result<> publishMp4(const StagingFolder& staging, const std::filesystem::path& output) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(
      std::fopen((staging / kStagedName).c_str(), "r+b"));
  if (!file || !flushToDisk(file.get()))
    return cannotWrite(output, {errno, std::generic_category()});
  return moveIntoPlace(staging / kStagedName, output);
}

}  // namespace tellurion
