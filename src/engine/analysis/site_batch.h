// Sites on one ground, and work for each of them.
#pragma once

#include "analysis/cell_set.h"
#include "base/progress.h"
#include "engine/analysis/site_list.h"
#include "engine/analysis/site_view.h"

namespace tellurion {

struct SiteBatch {
  SharedGround ground;
  std::vector<Site> sites;
  std::vector<PlacedField> fields;
  Window window{};  // Around them all.

  Window windowOf(std::span<const std::size_t> some) const;
};

// Fails for the first site that cannot stand where it is, and past the limits of a viewshed.
[[nodiscard]] Result<SiteBatch> placeSites(const World& world, std::span<const ListedSite> sites,
                                           const Outlook& outlook, const GroundOptions& options);

// `relief` holds the site's window, and it may use so many threads.
using SiteWork = std::function<Result<>(std::size_t site, const Relief& relief, int threads,
                                        const std::stop_token& stop)>;

// Several at once, in any order. Ground that they share is read once.
[[nodiscard]] Result<> forEachSite(const SiteBatch& batch, std::span<const std::size_t> some,
                                   int threads, const SiteWork& work, ProgressMeter& meter,
                                   const std::stop_token& stop);

// The cells of a window that lie in an area, as readArea gives it.
[[nodiscard]] Result<CellSet> cellsWithin(const WorldGround& ground, Window window,
                                          std::span<const std::vector<LatLon>> rings);

// In square metres.
Lattice<double> cellAreasOver(const WorldGround& ground, Window window);

}  // namespace tellurion
