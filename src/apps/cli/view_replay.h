// How the commands that draw show a recording among their inputs.
#pragma once

#include "apps/cli/view_arguments.h"
#include "engine/film/film_choice.h"

namespace tellurion {

// Brings the scene to its opening time, and returns what OpenedView::direct is to be. Null without
// a recording.
[[nodiscard]] Result<decltype(OpenedView::direct)> beginReplay(OpenedScene& opened,
                                                               const WarningSink& warn);

// As chooseFilm. Unless the choice says otherwise, a recording is shown from end to end.
[[nodiscard]] Result<scene::Film> chooseFilmOf(OpenedView& opened, const CameraRequest& camera,
                                               FilmChoice choice);

}  // namespace tellurion
