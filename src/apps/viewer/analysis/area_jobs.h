// The analyses whose result is a layer, apart from the panel that sets them up.
#pragma once

#include "apps/viewer/analysis/fact_list.h"
#include "apps/viewer/analysis/terms.h"
#include "base/progress.h"
#include "engine/analysis/result_raster.h"
#include "engine/analysis/site_view.h"

namespace tellurion::viewer {

struct AreaRequest {
  enum class Kind : std::uint8_t { kViewshed, kRadio, kSearched };
  // What a cell tells: how many sites see it or how strong their signal is, or one of the others.
  enum class Layer : std::uint8_t { kUsual, kBestSite, kLeastHeight };

  Kind kind = Kind::kViewshed;
  Layer layer = Layer::kUsual;
  Outlook outlook{.outerMetres = 10e3};  // Its target is that of the terms.
  std::optional<double> cellMetres;
  int choose = 0, hilltops = 0;
  double marginDb = 0;
  double sweepMetres = 50;
  std::optional<double> longestStepMetres, sweptCellMetres;
};

// What an analysis is about.
struct Subjects {
  std::shared_ptr<const scene::Scene> scene;
  scene::Time time;
  std::vector<scene::ItemPtr> entities, tracks, areas;
  LatLon point;  // The site, where there are no entities.
};

// The selection's. For searched ground, if it has no tracks or no areas, the plan's.
Subjects subjectsOf(const Plan& plan, AreaRequest::Kind kind, LatLon point);

struct AreaResult {
  std::shared_ptr<const ResultRaster> raster;
  scene::Scene shown;  // One layer.
  Facts facts;
  std::string table;  // The sectors' shares as CSV, if it has any.
};

// Any thread may call it.
[[nodiscard]] Result<AreaResult> analyse(const World& world, const Subjects& subjects,
                                         const AreaRequest& request, const Terms& terms,
                                         const ProgressSink& progress, const std::stop_token& stop);

}  // namespace tellurion::viewer
