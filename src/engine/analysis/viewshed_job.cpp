#include "engine/analysis/viewshed_job.h"

#include "analysis/site_tally.h"
#include "engine/analysis/site_run.h"
#include "engine/analysis/viewshed_rasters.h"

namespace tellurion {
namespace {

PartArrays arraysOfTally(SiteTally& tally) {
  return arraysOf(tally.counts.pixels, tally.doubts.pixels, tally.nearest.pixels,
                  tally.nearestReach.pixels, tally.leastHeights.pixels);
}

class Viewsheds : SiteRun {
 public:
  Viewsheds(const ViewshedJob& job, SiteBatch batch, const ProgressSink& progress,
            std::stop_token stop)
      : SiteRun(job, std::move(batch), std::move(stop)),
        meter_(progress, some_.size() + job.choose) {
    meter_.setStage("viewsheds");
  }

  Result<ViewshedReport> run() {
    if (const auto placed = placeArea(); !placed) return failure(placed);
    if (job_.sites.size() == 1 && !job_.shard && job_.parts.empty() && !area_ && !job_.bestSites)
      return viewOne();
    if (const auto chosen = job_.choose > 0 ? choose() : Result<>(); !chosen)
      return failure(chosen);

    SiteTally tally = tallyOver(resultWindow());
    Bytes trailer;
    if (job_.shard) {
      SiteTally part = tallyOver(batch_.windowOf(some_));
      if (const auto done = viewInto(part); !done) return failure(done);
      tally.add(part);
      trailer = shardTrailer("", arraysOfTally(part));
    } else if (const auto done = job_.parts.empty() ? viewInto(tally) : join(tally); !done) {
      return failure(done);
    }
    ViewshedReport report = reportOf(std::move(tally));
    report.seen.trailer = std::move(trailer);
    return report;
  }

 private:
  template <class Take>
  Result<> view(const Outlook& outlook, Take take) {
    std::mutex mutex;
    const auto work = [&](std::size_t site, const Relief& relief, int threads,
                          const std::stop_token& stop) {
      return viewshedOf(*batch_.ground, relief, batch_.sites[site], batch_.fields[site], outlook,
                        threads, stop)
          .map([&](Viewshed&& viewshed) {
            const std::lock_guard lock(mutex);
            visible_[site] = viewshed.visibleSquareMetres;
            take(site, relief, std::move(viewshed));
          });
    };
    return forEachSite(batch_, some_, job_.ground.usableThreads(), work, meter_, stop_);
  }

  Result<ViewshedReport> viewOne() {
    Viewshed own;
    const auto done = view(job_.outlook, [&](std::size_t, const Relief&, Viewshed viewshed) {
      own = std::move(viewshed);
    });
    if (!done) return failure(done);
    const ResultRaster blank = blankOver(own.window);
    ViewshedReport report{.seen = seenResult(blank, std::move(own.cells), 1),
                          .sites = outcomes(),
                          .visibleSquareMetres = own.visibleSquareMetres,
                          .hiddenSquareMetres = own.hiddenSquareMetres,
                          .provenBest = true};
    if (job_.outlook.leastHeights)
      report.leastHeights = leastHeightsResult(blank, std::move(own.leastHeights));
    return report;
  }

  Result<> viewInto(SiteTally& tally) {
    return view(
        job_.outlook, [&](std::size_t site, const Relief& relief, const Viewshed& viewshed) {
          tally.add(static_cast<std::uint16_t>(site + 1), batch_.fields[site], relief, viewshed);
        });
  }

  Result<> choose() {
    std::vector<CellSet> covers(job_.sites.size());
    Outlook outlook = job_.outlook;
    outlook.leastHeights = false;
    auto done = view(outlook, [&](std::size_t site, const Relief&, const Viewshed& viewshed) {
      covers[site] = CellSet::where(viewshed.window, [&](int x, int y) {
        return viewshed.cells.at(x, y) == Verdict::kVisible;
      });
    });
    return done.and_then([&] { return chooseAmong(std::move(covers)); });
  }

  Result<> join(SiteTally& tally) {
    std::optional<SiteTally> part;
    return joinParts(
        "", [&](Window window) { return arraysOfTally(part.emplace(tallyOver(window))); },
        [&] { tally.add(*part); });
  }

  SiteTally tallyOver(Window window) const {
    return {window, job_.bestSites, job_.outlook.leastHeights};
  }

  // Visible, and hidden.
  glm::dvec2 areasIn(const SiteTally& tally) const {
    return areasOver(tally.window, [&](int x, int y) {
      const bool seen = tally.counts.at(x, y) > 0;
      return glm::ivec2(seen, !seen && tally.doubts.at(x, y) == SiteTally::kHiddenFromOne);
    });
  }

  ViewshedReport reportOf(SiteTally tally) const {
    const ResultRaster blank = blankOver(tally.window);
    const std::size_t most = job_.choose > 0 ? some_.size() : job_.sites.size();
    const glm::dvec2 areas = areasIn(tally);
    ViewshedReport report{.seen = most < UINT8_MAX
                                      ? seenResult(blank, tally.seenBy<std::uint8_t>(), most)
                                      : seenResult(blank, tally.seenBy<std::uint16_t>(), most),
                          .sites = outcomes(),
                          .visibleSquareMetres = areas.x,
                          .hiddenSquareMetres = areas.y,
                          .provenBest = provenBest_};
    if (job_.outlook.leastHeights)
      report.leastHeights = leastHeightsResult(blank, std::move(tally.leastHeights));
    if (job_.bestSites) {
      std::ranges::transform(
          tally.nearest.pixels, tally.doubts.pixels, tally.nearest.pixels.begin(),
          [](std::uint16_t site, std::uint8_t doubt) {
            return site == kNoSite && doubt == SiteTally::kHiddenFromOne ? std::uint16_t{0} : site;
          });
      report.bestSites = bestSitesResult(blank, std::move(tally.nearest), siteNumbers());
    }
    return report;
  }

  ProgressMeter meter_;
};

}  // namespace

Result<ViewshedReport> runViewshed(const World& world, const ViewshedJob& job,
                                   const ProgressSink& progress, const std::stop_token& stop) {
  return batchOf(world, job).and_then([&](SiteBatch batch) {
    return Viewsheds(job, std::move(batch), progress, stop).run();
  });
}

}  // namespace tellurion
