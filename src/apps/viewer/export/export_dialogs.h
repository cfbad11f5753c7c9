// Each of these opens a dialog and returns at once. The output that `then` gets is only an
// extension, and `filter` names its format for a file dialog.
#pragma once

#include "apps/viewer/desk.h"
#include "engine/film/film_job.h"
#include "engine/render_job.h"

namespace tellurion::viewer {

void askPictureExport(const Desk& desk,
                      std::function<void(RenderRequest, const QString& filter)> then);

struct FilmOrder {
  FilmRequest request;
  // Gives the request's film. It reads heights, so a worker calls it.
  std::function<Result<scene::Film>(const World&)> film;
};
void askFilmExport(const Desk& desk, std::function<void(FilmOrder, const QString& filter)> then);

}  // namespace tellurion::viewer
