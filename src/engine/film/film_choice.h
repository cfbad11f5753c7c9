#pragma once

#include "engine/camera_request.h"
#include "render/picture.h"
#include "scene/film.h"

namespace tellurion {

// A film as users ask for it. With no move chosen, it is a still if the camera was placed, or else
// the scene's film, or else a slow drift.
struct FilmChoice {
  std::optional<Degrees> orbit;  // Its sweep.
  std::string chase;             // An item's name.
  bool bookmarks = false;

  // Retimes a film that is made here. The scene's own keeps its timing.
  std::optional<scene::Seconds> length;
  std::optional<scene::Time> start;  // Of the clock.
  std::optional<double> speed;       // Multiplies its rate.
};

// `view` is what `camera` resolves to. The first shot of the result states when it starts.
[[nodiscard]] Result<scene::Film> chooseFilm(const World& world, const Picture& picture,
                                             const CameraRequest& camera, const Camera& view,
                                             const FilmChoice& choice);

}  // namespace tellurion
