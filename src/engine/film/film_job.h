#pragma once

#include "base/progress.h"
#include "engine/film/film_camera.h"
#include "engine/film/film_shards.h"
#include "engine/poster/still.h"

namespace tellurion {

inline constexpr double kLeastFps = 0.1, kMostFps = 240;

struct FilmRequest {
  scene::Film film;
  Picture picture;  // Its time is the film's opening, as for scene::momentAt.
  glm::ivec2 size{1280, 720};
  double fps = 24;
  StillOptions still;
  // An .mp4, or the pattern of framePath in engine/film/frame_sink.h, ending in .png or .jpg.
  std::filesystem::path output;

  // The stretch of the film that is made: by default all of it.
  scene::Seconds skip{0};
  std::optional<scene::Seconds> length;
  Shard shard;  // Of that stretch.

  // May change the picture, its scene and the camera before a frame is drawn. Changes to the
  // picture last; its time and the camera are set afresh for each frame. It is called for every
  // frame in turn from the film's start, also for those that are skipped or an earlier shard's.
  std::function<Result<>(scene::Seconds at, Picture& picture, Camera& camera)> beforeFrame;

  // If the scene has sounds, an MP4 gets their mix, and frames get it as a file beside them. Of
  // shards, the last has it for the whole stretch.
  bool sound = true;
};

// Of the whole stretch, whatever the shard.
std::int64_t frameCountOf(const FilmRequest& request);

// Every frame waits for all its tiles, and is the same on each run and in any shard. It draws with
// a device of its own, so any thread may call it. The output appears whole or not at all, and never
// over an input.
[[nodiscard]] Result<FilmReport> renderFilm(const World& world, const FilmRequest& request,
                                            const WarningSink& warn,
                                            const ProgressSink& progress = {},
                                            const std::stop_token& stop = {});

}  // namespace tellurion
