#pragma once

#include "audio/soundscape.h"
#include "engine/film/film_job.h"
#include "engine/sound/hearing.h"

namespace tellurion {

// Mixes a film's sound as its frames go by, into a WAV file. Until a frame's scene has a sound it
// costs nothing, and there is no file.
class Soundtrack {
 public:
  // The file holds the frames from `firstFrame` on. `camera` and `request` must outlast it.
  Soundtrack(FilmSet set, FilmCamera& camera, const FilmRequest& request, std::int64_t firstFrame,
             std::filesystem::path wav, WarningSink warn);

  // For each frame in turn, with the picture and the pose that it is drawn with.
  [[nodiscard]] Result<> add(std::int64_t frame, const Picture& picture, const FilmPose& pose);
  // The file, or an empty path if there is none.
  [[nodiscard]] Result<std::filesystem::path> finish();

 private:
  std::int64_t sampleAt(double frame) const;
  Result<> begin(std::int64_t frame);
  Result<> mixUpTo(std::int64_t sample);

  Hearing hearing_;
  FilmCamera& camera_;
  const FilmRequest& request_;
  std::filesystem::path path_;
  WarningSink warn_;
  std::int64_t firstSample_, written_ = 0;
  std::shared_ptr<const scene::Scene> silent_;  // The last that was found to have no sound.
  std::size_t shot_ = 0;
  std::optional<audio::Soundscape> soundscape_;
  std::unique_ptr<audio::WavFile> wav_;
  audio::Block block_{};
  std::span<const audio::Stereo> unwritten_;  // Of the block.
};

}  // namespace tellurion
