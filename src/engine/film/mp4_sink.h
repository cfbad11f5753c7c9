#pragma once

#include <glm/vec2.hpp>

#include "engine/film/frame_sink.h"

namespace tellurion {

struct Mp4Spec {
  std::filesystem::path output;
  glm::ivec2 size;  // Even on both sides.
  double fps;
  std::string comment;
};

// H.264 in BT.709, with its index first. `staging` must outlast it.
[[nodiscard]] Result<std::unique_ptr<FrameSink>> mp4Sink(Mp4Spec spec,
                                                         const StagingFolder& staging);

// The last of ffmpeg's arguments, with which it writes an MP4 into `staging`.
std::vector<std::string> mp4Arguments(const StagingFolder& staging);
// Moves that file to `output`, once it is all on the disk.
[[nodiscard]] Result<> publishMp4(const StagingFolder& staging,
                                  const std::filesystem::path& output);

}  // namespace tellurion
