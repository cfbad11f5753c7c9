// The ffmpeg program. Errors name `file`, the user's file that it works on.
#pragma once

#include "base/child_process.h"

namespace tellurion {

// A path as ffmpeg must be given it, so that it is never taken for an option or a protocol.
std::string ffmpegName(const std::filesystem::path& path);

// It prints only errors, and stops at the first.
[[nodiscard]] Result<std::unique_ptr<ChildProcess>> startFfmpeg(std::vector<std::string> arguments,
                                                                const std::filesystem::path& file);

// Waits for it, and gives its standard output.
[[nodiscard]] Result<std::string> finishFfmpeg(ChildProcess& ffmpeg,
                                               const std::filesystem::path& file);

}  // namespace tellurion
