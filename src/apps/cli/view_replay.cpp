#include "apps/cli/view_replay.h"

#include "engine/replay.h"
#include "scene/motion.h"

namespace tellurion {

Result<decltype(OpenedView::direct)> beginReplay(OpenedScene& opened, const WarningSink& warn) {
  const auto recording = recordingOf(opened.world, warn);
  if (!recording) return failure(recording);
  if (!*recording) return nullptr;
  const scene::Time time = scene::openingTime(opened.scene);
  if (const auto [start, end] = (*recording)->period();
      time < start - scene::Seconds(1) || time > end + scene::Seconds(1)) {
    using std::chrono::seconds;
    return fail(ErrorKind::kUsage, "{}: it runs from {} to {}. Give a --time between them.",
                (*recording)->file().string(), scene::timeText(ceil<seconds>(start)),
                scene::timeText(floor<seconds>(end)));
  }
  const auto replay = std::make_shared<Replay>(*recording, opened.scene);
  opened.scene = replay->stillAt(time, opened.scene.settings);
  return [replay](Picture& picture, Camera&) {
    picture.scene = std::make_shared<const scene::Scene>(
        replay->sceneAt(picture.time, picture.scene->settings));
    return Result<>();
  };
}

Result<scene::Film> chooseFilmOf(OpenedView& opened, const CameraRequest& camera,
                                 FilmChoice choice) {
  const auto choose = [&] {
    return chooseFilm(opened.world, opened.picture, camera, opened.camera, choice);
  };
  const auto recording = recordingOf(opened.world, {});
  if (!recording) return failure(recording);
  if (!*recording) return choose();
  const scene::Period period = (*recording)->period();
  if (!choice.chase.empty()) {
    // The camera follows the whole track, while each frame shows its own moment.
    auto tracks = tracksOf(*recording, period.end, choice.chase);
    if (!tracks) return failure(tracks);
    tracks->settings = opened.picture.scene->settings;
    opened.picture.scene = std::make_shared<const scene::Scene>(std::move(*tracks));
    if (!choice.start && !choice.speed) return choose();
  }
  choice.start = choice.start.value_or(period.start);
  auto film = choose();
  if (!film || choice.speed) return film;
  choice.speed = std::max((period.end - *choice.start) / lengthOf(*film), 1.0);
  return choose();
}

}  // namespace tellurion
