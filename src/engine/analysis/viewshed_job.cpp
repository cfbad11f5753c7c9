#include "engine/analysis/viewshed_job.h"

#include <numeric>

#include "analysis/site_choice.h"
#include "engine/analysis/site_batch.h"
#include "engine/analysis/viewshed_part.h"
#include "engine/analysis/viewshed_rasters.h"

namespace tellurion {
namespace {

using Indices = std::vector<std::size_t>;

// Neighbours in a list tend to share their ground.
Indices shareOf(Shard shard, std::size_t sites) {
  const std::size_t first = sites * (shard.index - 1) / shard.count;
  Indices share(sites * shard.index / shard.count - first);
  std::iota(share.begin(), share.end(), first);
  return share;
}

class Viewsheds {
 public:
  Viewsheds(const ViewshedJob& job, SiteBatch batch, const ProgressSink& progress,
            std::stop_token stop)
      : job_(job),
        batch_(std::move(batch)),
        some_(shareOf(job.shard.value_or(Shard{1, 1}), job.sites.size())),
        meter_(progress, some_.size() + job.choose),
        stop_(std::move(stop)),
        visible_(job.sites.size()) {
    meter_.setStage("viewsheds");
  }

  Result<ViewshedReport> run() {
    if (!job_.area.empty()) {
      auto area = cellsWithin(*batch_.ground, batch_.window, job_.area);
      if (!area) return failure(area);
      area_ = std::move(*area);
    }
    if (job_.sites.size() == 1 && !job_.shard && job_.parts.empty() && !area_ && !job_.bestSites)
      return viewOne();
    if (const auto chosen = job_.choose > 0 ? choose() : Result<>(); !chosen)
      return failure(chosen);

    SiteTally tally = tallyOver(job_.choose > 0 ? batch_.windowOf(some_) : batch_.window);
    Bytes trailer;
    if (job_.shard) {
      ViewshedPart part = blankPart(*job_.shard);
      if (const auto done = viewInto(part.tally); !done) return failure(done);
      std::ranges::transform(some_, part.visibleSquareMetres.begin(),
                             [&](std::size_t site) { return visible_[site]; });
      tally.add(part.tally);
      trailer = trailerOf(part);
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
          .map([&](Viewshed viewshed) {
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
      if (area_) covers[site].keepOnly(*area_);
    });
    if (!done) return done;
    const Window& window = batch_.window;
    const Lattice<double> areas = cellAreasOver(*batch_.ground, window);
    return chooseSites(
               covers, job_.choose, [&](int y) { return areas.at(window.x + window.width / 2, y); },
               stop_)
        .map([&](SiteChoice choice) {
          some_ = std::move(choice.chosen);
          provenBest_ = choice.provenBest;
        });
  }

  Result<> join(SiteTally& tally) {
    std::vector<Shard> joined;
    for (const std::filesystem::path& path : job_.parts) {
      const auto part = readViewshedPart(path, [&](Shard shard) { return blankPart(shard); });
      if (!part) return failure(part);
      const auto [index, count] = part->shard;
      if (std::ranges::count(joined, index, &Shard::index) > 0 || count != std::ssize(job_.parts)) {
        return fail(
            ErrorKind::kInvalid,
            "{}: it is shard {}/{}, among {} shards that were given. Give each of the {} once.",
            path.string(), index, count, job_.parts.size(), count);
      }
      joined.push_back(part->shard);
      const Indices share = shareOf(part->shard, job_.sites.size());
      for (std::size_t i = 0; i < share.size(); ++i)
        visible_[share[i]] = part->visibleSquareMetres[i];
      tally.add(part->tally);
    }
    return {};
  }

  SiteTally tallyOver(Window window) const {
    return {window, job_.bestSites, job_.outlook.leastHeights};
  }

  // The inputs' names are left out of its job, as they may differ from machine to machine.
  ViewshedPart blankPart(Shard shard) const {
    const Outlook& outlook = job_.outlook;
    const Window& window = batch_.window;
    std::string job = fmt::format(
        "{} {} {} {} {:.3f} {} {} {} {} {} {} {} {} {}\n", window.x, window.y, window.width,
        window.height, batch_.ground->cellMetres(), outlook.innerMetres, outlook.bearing.degrees,
        outlook.sweep.degrees, outlook.lowestElevation.degrees, outlook.highestElevation.degrees,
        textOf(outlook.target), outlook.refraction, outlook.leastHeights, job_.bestSites);
    for (std::size_t i = 0; i < batch_.sites.size(); ++i) {
      const Site& site = batch_.sites[i];
      job += fmt::format("{:.7f} {:.7f} {:.2f} {:.2f} {:.1f}\n", site.place.lat.degrees,
                         site.place.lon.degrees, site.ground.metres, site.eye.metres, radiusOf(i));
    }
    const Indices share = shareOf(shard, job_.sites.size());
    return {job, shard, std::vector<double>(share.size()), tallyOver(batch_.windowOf(share))};
  }

  double radiusOf(std::size_t site) const {
    return job_.sites[site].radiusMetres.value_or(job_.outlook.outerMetres);
  }

  ResultRaster blankOver(Window window) const {
    std::vector<Site> sites;
    std::vector<SightField> fields;
    for (const std::size_t site : some_) {
      sites.push_back(batch_.sites[site]);
      fields.push_back(batch_.fields[site].field);
      fields.back().outerMetres = radiusOf(site);
    }
    return blankResult(batch_.ground, window, std::move(sites), fields, job_.outlook);
  }

  std::vector<SiteOutcome> outcomes() const {
    std::vector<SiteOutcome> all;
    for (const std::size_t site : some_) all.push_back({site, batch_.sites[site], visible_[site]});
    return all;
  }

  // Visible, and hidden.
  glm::dvec2 areasIn(const SiteTally& tally) const {
    constexpr int kRun = 256;
    const Window& window = tally.window;
    const Lattice<double> cellAreas = cellAreasOver(*batch_.ground, window);
    glm::dvec2 areas(0);
    for (int y = 0; y < window.height; ++y) {
      for (int left = 0; left < window.width; left += kRun) {
        const int right = std::min(left + kRun, window.width);
        int seen = 0, hidden = 0;
        for (int x = left; x < right; ++x) {
          if (area_ && !area_->contains(window.x + x, window.y + y)) continue;
          const int isSeen = tally.counts.at(x, y) > 0 ? 1 : 0;
          seen += isSeen;
          hidden += tally.doubts.at(x, y) == SiteTally::kHiddenFromOne ? 1 - isSeen : 0;
        }
        areas +=
            glm::dvec2(seen, hidden) * cellAreas.at(window.x + (left + right) / 2, window.y + y);
      }
    }
    return areas;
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
      Indices numbers = some_;
      for (std::size_t& number : numbers) ++number;
      report.bestSites = bestSitesResult(blank, std::move(tally.nearest), numbers);
    }
    return report;
  }

  const ViewshedJob& job_;
  SiteBatch batch_;
  Indices some_;  // The sites that the result is of.
  ProgressMeter meter_;
  std::stop_token stop_;
  std::vector<double> visible_;  // Square metres, from each site of the job.
  std::optional<CellSet> area_;
  bool provenBest_ = false;
};

}  // namespace

Result<ViewshedReport> runViewshed(const World& world, const ViewshedJob& job,
                                   const ProgressSink& progress, const std::stop_token& stop) {
  if (job.choose > std::ssize(job.sites)) {
    return fail(ErrorKind::kUsage,
                "{} sites cannot be chosen from {}. Give more sites, or choose fewer.", job.choose,
                job.sites.size());
  }
  if (job.choose > 0 && (job.shard || !job.parts.empty()))
    return fail(ErrorKind::kUsage, "Choosing compares all sites, so it cannot be cut into shards.");
  if (job.shard && !job.parts.empty()) {
    return fail(ErrorKind::kUsage,
                "{}: it is a shard. Leave it out, or leave out --shard to join the shards.",
                job.parts.front().string());
  }
  return placeSites(world, job.sites, job.outlook, job.ground).and_then([&](SiteBatch batch) {
    return Viewsheds(job, std::move(batch), progress, stop).run();
  });
}

}  // namespace tellurion
