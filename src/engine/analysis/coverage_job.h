// The signal from one transmitter or many, and which of them to choose.
#pragma once

#include "analysis/radio/radio.h"
#include "engine/analysis/viewshed_job.h"

namespace tellurion {

struct CoverageJob {
  std::vector<ListedSite> sites;
  // Its target is the receiver. Elevation limits and least heights are not used.
  Outlook outlook{.refraction = kRadioRefraction};
  Radio radio;
  double marginDb = 0;  // Ground is covered where the level is this far above the sensitivity.
  GroundOptions ground;
  bool bestSites = false;

  int choose = 0;  // If above 0, the result is that of so many sites, which together cover most.
  std::vector<std::vector<LatLon>> area;  // Rings, even-odd. If any, only their ground counts.
  // So many hilltops of the area join the sites, with antennas at `hilltopHeight`.
  int hilltops = 0;
  StatedHeight hilltopHeight{2, Datum::kGround};

  std::optional<Shard> shard;                // Only its share of the sites.
  std::vector<std::filesystem::path> parts;  // Of all shards, to be joined in place of the work.
};

struct CoveringSite {
  std::size_t index;  // In the job's sites, which the hilltops follow.
  Site site;
  double coveredSquareMetres = 0;
};

struct CoverageReport {
  ResultRaster levels;                    // The best at each cell, in dBm.
  std::optional<ResultRaster> bestSites;  // The strongest at each covered cell, counted from 1.
  std::vector<CoveringSite> sites;        // Those chosen, or those of the shard.
  // Within the job's area, if it has one.
  double coveredSquareMetres = 0, uncoveredSquareMetres = 0, unknownSquareMetres = 0;
  bool provenBest = false;  // No other choice covers more.
};

[[nodiscard]] Result<CoverageReport> runCoverage(const World& world, const CoverageJob& job,
                                                 const ProgressSink& progress = {},
                                                 const std::stop_token& stop = {});

}  // namespace tellurion
