#include "engine/film/ffmpeg.h"

namespace tellurion {

std::string ffmpegName(const std::filesystem::path& path) {
  std::error_code ignored;
  return "file:" + std::filesystem::absolute(path, ignored).string();
}

Result<std::unique_ptr<ChildProcess>> startFfmpeg(std::vector<std::string> arguments,
                                                  const std::filesystem::path& file) {
  arguments.insert(arguments.begin(),
                   {"-nostdin", "-hide_banner", "-loglevel", "error", "-xerror"});
  auto ffmpeg = ChildProcess::start("ffmpeg", std::move(arguments));
  if (ffmpeg) return ffmpeg;
  return fail(ErrorKind::kUnavailable,
              "{}: MP4 needs the ffmpeg program, which {}. Install it (on Debian: apt install "
              "ffmpeg), or write frames to a name that ends in .png or .jpg.",
              file.string(),
              ffmpeg.error().kind == ErrorKind::kMissing
                  ? "is not on the PATH"
                  : "cannot be started: " + ffmpeg.error().message);
}

Result<std::string> finishFfmpeg(ChildProcess& ffmpeg, const std::filesystem::path& file) {
  auto [fault, output, errors] = ffmpeg.finish();
  if (fault.empty()) return std::move(output);
  const std::string cause = errors.substr(0, errors.find_first_of("\r\n"));
  return fail(ErrorKind::kUnavailable,
              "{}: ffmpeg failed ({}). Check that the disk has room, and that ffmpeg has libx264.",
              file.string(), cause.empty() ? fault : cause);
}

}  // namespace tellurion
