// The ground that search teams have swept. It needs no elevation.
#pragma once

#include "base/progress.h"
#include "engine/analysis/result_raster.h"
#include "engine/analysis/scene_routes.h"

namespace tellurion {

struct SearchedJob {
  std::vector<Route> tracks;
  std::vector<Sector> sectors;
  double sweepMetres = 0;  // The whole width: half of it lies on each side of a track.
  double cellMetres = 0;   // Of the raster. By default a tenth of the sweep.
  // Fixes farther apart than this are not joined, as where a GPS lost its signal. 0 joins all.
  double longestStepMetres = 0;
};

struct SearchedSector {
  std::string name;
  double squareMetres = 0, searchedSquareMetres = 0;
  double trackMetres = 0;  // Within it.
  double effort = 0;  // The track's length times the sweep, over the area. Overlaps count again.

  double share() const { return squareMetres > 0 ? searchedSquareMetres / squareMetres : 0; }
};

struct SearchedReport {
  ResultRaster searched;  // 1 or 0, on a UTM grid.
  double searchedSquareMetres = 0, trackMetres = 0;
  double longestStepMetres = 0;         // Between two fixes that were joined.
  std::vector<SearchedSector> sectors;  // In the job's order.
};

// A row for each sector.
std::string csvOf(const SearchedReport& report);

[[nodiscard]] Result<SearchedReport> runSearched(const SearchedJob& job,
                                                 const ProgressSink& progress = {},
                                                 const std::stop_token& stop = {});

}  // namespace tellurion
