#pragma once

#include "base/result.h"
#include "engine/film/film_set.h"
#include "scene/film.h"

namespace tellurion {

struct FilmPose {
  Camera camera;
  scene::Time time;  // On the scene's clock.
  std::size_t shot = 0;
};

// Where a film's camera is. The answer depends on the time alone, and not on what was asked before,
// so scrubbing, shards and the soundtrack agree. It remembers heights that it has read, so one
// thread at a time calls it.
class FilmCamera {
 public:
  // Refuses a film that has no shots, is not valid, or has lost a subject. `opening` is as for
  // scene::momentAt.
  [[nodiscard]] static Result<FilmCamera> create(FilmSet set, scene::Film film,
                                                 scene::Time opening);
  FilmCamera(FilmCamera&&) noexcept;
  FilmCamera& operator=(FilmCamera&&) noexcept;
  ~FilmCamera();

  // Above the ground: where a move would meet it, the camera rises smoothly beforehand. Past the
  // film's end the last shot runs on.
  FilmPose at(scene::Seconds time);

 private:
  struct State;
  explicit FilmCamera(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tellurion
