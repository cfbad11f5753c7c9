// What one site or many can see, and which of them to choose.
#pragma once

#include "base/progress.h"
#include "engine/analysis/result_raster.h"
#include "engine/analysis/site_list.h"
#include "engine/analysis/site_view.h"
#include "io/pack/pack_layer.h"

namespace tellurion {

struct ViewshedJob {
  std::vector<ListedSite> sites;
  Outlook outlook;
  GroundOptions ground;
  bool bestSites = false;

  int choose = 0;  // If above 0, the result is that of so many sites, which together see the most.
  std::vector<std::vector<LatLon>> area;  // As readArea gives it. If any, only its ground counts.

  std::optional<Shard> shard;                // Only its share of the sites.
  std::vector<std::filesystem::path> parts;  // Of all shards, to be joined in place of the work.
};

struct SiteOutcome {
  std::size_t index;  // In the job's sites.
  Site site;
  double visibleSquareMetres = 0;
};

struct ViewshedReport {
  ResultRaster seen;  // Verdicts, or with several sites how many see each cell.
  // For a shard, its trailer holds what joining needs.
  std::optional<ResultRaster> leastHeights;  // Above the ground, to be seen from any site.
  std::optional<ResultRaster> bestSites;     // The nearest that sees each cell, counted from 1.
  std::vector<SiteOutcome> sites;            // Those chosen, or those of the shard.
  // Within the job's area, if it has one.
  double visibleSquareMetres = 0, hiddenSquareMetres = 0;
  bool provenBest = false;  // No other choice sees more.
};

[[nodiscard]] Result<ViewshedReport> runViewshed(const World& world, const ViewshedJob& job,
                                                 const ProgressSink& progress = {},
                                                 const std::stop_token& stop = {});

}  // namespace tellurion
