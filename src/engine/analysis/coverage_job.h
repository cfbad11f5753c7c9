// The signal from one transmitter or many, and which of them to choose.
#pragma once

#include "analysis/radio/radio.h"
#include "engine/analysis/viewshed_job.h"

namespace tellurion {

// The outlook's target is the receiver. Its elevation limits and least heights are not used.
struct CoverageJob : ViewshedJob {
  CoverageJob() { outlook.refraction = kRadioRefraction; }

  Radio radio;
  double marginDb = 0;  // Ground is covered where the level is this far above the sensitivity.
  // So many hilltops of the area join the sites, with antennas at `hilltopHeight`.
  int hilltops = 0;
  StatedHeight hilltopHeight{2, Datum::kGround};
};

struct CoverageReport {
  ResultRaster levels;                    // The best at each cell, in dBm.
  std::optional<ResultRaster> bestSites;  // The strongest at each covered cell, counted from 1.
  // Those chosen, or those of the shard, with what each covers. Hilltops follow the job's sites.
  std::vector<SiteOutcome> sites;
  // Within the job's area, if it has one.
  double coveredSquareMetres = 0, uncoveredSquareMetres = 0;
  double unknownSquareMetres = 0;  // Of known ground, to which the paths cross unknown ground.
  bool provenBest = false;         // No other choice covers more.
};

[[nodiscard]] Result<CoverageReport> runCoverage(const World& world, const CoverageJob& job,
                                                 const ProgressSink& progress = {},
                                                 const std::stop_token& stop = {});

}  // namespace tellurion
