#include "engine/analysis/site_batch.h"

#include <glm/glm.hpp>

#include "analysis/site_tally.h"
#include "base/in_parallel.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

// Of ground in memory at once, where there is a choice: 1 GiB of heights.
constexpr std::size_t kRoomyCells = std::size_t{1} << 28;

}  // namespace

Window SiteBatch::windowOf(std::span<const std::size_t> some) const {
  Window all{};
  for (const std::size_t site : some) all = around(all, fields[site].window);
  return all;
}

Result<SiteBatch> placeSites(const World& world, std::span<const ListedSite> sites,
                             const Outlook& outlook, const GroundOptions& options) {
  if (sites.empty() || sites.size() > kMaxSites) {
    return fail(ErrorKind::kInvalid, "There are {} sites. Give from 1 to the limit of {}.",
                sites.size(), kMaxSites);
  }
  std::vector<Disc> discs;
  std::vector<Outlook> outlooks(sites.size(), outlook);
  for (std::size_t i = 0; i < sites.size(); ++i) {
    outlooks[i].outerMetres = sites[i].radiusMetres.value_or(outlook.outerMetres);
    if (const auto checked = checkOutlook(outlooks[i]); !checked) return failure(checked);
    discs.push_back({sites[i].site.place, outlooks[i].outerMetres + sites[i].site.snapMetres});
  }
  auto ground = groundAround(world, discs, options);
  if (!ground) return failure(ground);
  SiteBatch batch{std::move(*ground)};
  for (std::size_t i = 0; i < sites.size(); ++i) {
    const auto site =
        resolveSite(*batch.ground, sites[i].site,
                    sites.size() == 1 ? "The observer" : fmt::format("Site {}", i + 1));
    if (!site) return failure(site);
    const auto field = placeOutlook(*batch.ground, site->place, outlooks[i]);
    if (!field) return failure(field);
    batch.sites.push_back(*site);
    batch.fields.push_back(*field);
    batch.window = around(batch.window, field->window);
  }
  return checkCellCount(batch.window, batch.ground->cellMetres()).map([&] {
    return std::move(batch);
  });
}

Result<> forEachSite(const SiteBatch& batch, std::span<const std::size_t> some, int threads,
                     const SiteWork& work, ProgressMeter& meter, const std::stop_token& stop) {
  std::size_t apart = 0;
  std::size_t largest = 0;
  for (const std::size_t site : some) {
    apart += cellCount(batch.fields[site].window);
    largest = std::max(largest, cellCount(batch.fields[site].window));
  }
  const Window all = batch.windowOf(some);
  std::optional<Relief> shared;
  if (cellCount(all) <= std::min(apart, std::max(kRoomyCells, largest))) {
    auto relief = Relief::read(*batch.ground, all, threads, stop);
    if (!relief) return failure(relief);
    shared = std::move(*relief);
  }
  // A site to each thread spares them waiting for each other.
  const bool side =
      std::ssize(some) >= std::ptrdiff_t{4} * threads && largest * threads <= kRoomyCells;
  const int each = side ? 1 : threads;
  return inParallel(
      some.size(), side ? threads : 1, stop, [&](std::size_t i, const std::stop_token& abandon) {
        const auto run = [&](const Relief& relief) { return work(some[i], relief, each, abandon); };
        return (shared ? run(*shared)
                       : Relief::read(*batch.ground, batch.fields[some[i]].window, each, abandon)
                             .and_then(run))
            .map([&] { meter.advance(); });
      });
}

Result<CellSet> cellsWithin(const WorldGround& ground, Window window,
                            std::span<const std::vector<LatLon>> rings) {
  // Geodesics this short are straight on any grid.
  constexpr double kStepMetres = 1000;
  std::vector<std::vector<glm::dvec2>> onGrid;
  for (const std::vector<LatLon>& ring : rings) {
    std::vector<LatLon> places;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Course course = courseBetween(ring[i], ring[(i + 1) % ring.size()], ground.ellipsoid());
      for (int step = 0; step * kStepMetres < course.metres; ++step)
        places.push_back(
            destination(ring[i], {step * kStepMetres, course.bearing}, ground.ellipsoid()));
    }
    ground.locate(places, onGrid.emplace_back(places.size()));
    if (std::ranges::any_of(onGrid.back(),
                            [](glm::dvec2 cell) { return !(glm::length(cell) < 1e9); })) {
      return fail(ErrorKind::kInvalid,
                  "The area reaches far beyond the DEM's projection. Give one near the sites.");
    }
  }
  return CellSet::within(window, onGrid);
}

Lattice<double> cellAreasOver(const WorldGround& ground, Window window) {
  return {
      window, 20e3 / ground.cellMetres(), [&](const std::vector<glm::dvec2>& cells) {
        std::vector<glm::dvec2> corners;
        for (const glm::dvec2 cell : cells)
          corners.insert(corners.end(), {cell, cell + glm::dvec2(1, 0), cell + glm::dvec2(0, 1)});
        std::vector<Ecef> points;
        for (const LatLon place : ground.placesOf(corners))
          points.push_back(ground.ellipsoid().toEcef({place}));
        std::vector<double> areas;
        for (std::size_t i = 0; i < points.size(); i += 3) {
          const double area =
              glm::length(glm::cross(points[i + 1] - points[i], points[i + 2] - points[i]));
          areas.push_back(std::isnan(area) ? 0 : area);
        }
        return areas;
      }};
}

}  // namespace tellurion
