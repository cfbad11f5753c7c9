#pragma once

#include "apps/viewer/aids_controls.h"
#include "apps/viewer/files/exporter.h"
#include "apps/viewer/files/importer.h"
#include "apps/viewer/files/plan_file.h"
#include "apps/viewer/film/film_panel.h"
#include "apps/viewer/layers/bookmarks.h"
#include "apps/viewer/layers/layers_panel.h"
#include "apps/viewer/search/search_box.h"
#include "apps/viewer/table/table_panel.h"
#include "apps/viewer/timeline/timeline.h"

namespace tellurion::viewer {

// What surrounds the map. The widgets are made here and placed by the window, and they go with
// this.
struct Panels {
  // `planFile` is empty for a plan that has none yet.
  Panels(const Desk& desk, const std::filesystem::path& planFile);

  PlanFile file;
  Importer importer;
  Exporter exporter;
  PlaceLists places;

  SearchBox search;
  LayersPanel layers;
  Bookmarks bookmarks;
  FilmPanel film;
  TablePanel table;
  Timeline timeline;
  AidsControls aids;
};

}  // namespace tellurion::viewer
