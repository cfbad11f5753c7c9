#include "engine/analysis/coverage_job.h"

#include "analysis/radio/hilltops.h"
#include "analysis/radio/level_tally.h"
#include "engine/analysis/coverage_rasters.h"
#include "engine/analysis/site_run.h"
#include "engine/analysis/viewshed_rasters.h"

namespace tellurion {
namespace {

constexpr double kStepsInASite = 1 << 20;
constexpr double kMostMarginDb = 100;

PartArrays arraysOfTally(LevelTally& tally) {
  return arraysOf(tally.levels.pixels, tally.sites.pixels, tally.doubts.pixels);
}

Result<std::vector<ListedSite>> hilltopsOf(const World& world, const CoverageJob& job,
                                           const std::stop_token& stop) {
  std::vector<LatLon> corners;
  for (const std::vector<LatLon>& ring : job.area)
    corners.insert(corners.end(), ring.begin(), ring.end());
  if (corners.empty())
    return fail(ErrorKind::kUsage, "Hilltops are sought in an area. Give one with --area.");
  const auto ground = groundAlong(world, corners, job.ground);
  if (!ground) return failure(ground);
  std::vector<glm::dvec2> cells(corners.size());
  (*ground)->locate(corners, cells);
  const Window extent = (*ground)->extent();
  for (glm::dvec2& cell : cells) {
    cell = {std::fmin(std::fmax(cell.x, extent.x), extent.x + extent.width),
            std::fmin(std::fmax(cell.y, extent.y), extent.y + extent.height)};
  }
  const Window window = common(windowAround(cells, 1), extent);
  const auto tops = checkCellCount(window, (*ground)->cellMetres())
                        .and_then([&] { return cellsWithin(**ground, window, job.area); })
                        .and_then([&](const CellSet& area) {
                          return findHilltops(**ground, window, area, job.hilltops, stop);
                        });
  if (!tops) return failure(tops);
  if (tops->empty())
    return fail(
        ErrorKind::kInvalid,
        "The data has no land in the area. Check that a box is given as west, south, east, north.");
  std::vector<ListedSite> sites;
  for (const LatLon place : (*ground)->placesOf(*tops))
    sites.push_back({{place, job.hilltopHeight, 0, fmt::format("Hilltop {}", sites.size() + 1)}});
  return sites;
}

class Coverage : SiteRun {
 public:
  Coverage(const CoverageJob& job, SiteBatch batch, const ProgressSink& progress,
           std::stop_token stop)
      : SiteRun(job, std::move(batch), std::move(stop)),
        radio_(job.radio),
        marginDb_(job.marginDb),
        neededDbm_(static_cast<float>(job.radio.sensitivityDbm + job.marginDb)),
        meter_(progress, (some_.size() + job.choose) * static_cast<std::uint64_t>(kStepsInASite)) {
    meter_.setStage("coverage");
  }

  Result<CoverageReport> run() {
    if (const auto ready =
            placeArea().and_then([&] { return job_.choose > 0 ? choose() : Result<>(); });
        !ready)
      return failure(ready);
    if (job_.sites.size() == 1 && !job_.shard && job_.parts.empty() && !job_.bestSites)
      return coverOne();

    LevelTally tally(resultWindow());
    Bytes trailer;
    if (job_.shard) {
      LevelTally part(batch_.windowOf(some_));
      if (const auto done = coverInto(part); !done) return failure(done);
      tally.add(part);
      trailer = shardTrailer(settings(), arraysOfTally(part));
    } else if (const auto done = job_.parts.empty() ? coverInto(tally) : join(tally); !done) {
      return failure(done);
    }
    tally.settle(neededDbm_);
    const double unknown = areaWhere(tally.window, [&](int x, int y) {
      return tally.doubts.at(x, y) != 0 && std::isnan(tally.levels.at(x, y));
    });
    CoverageReport report = reportOf(tally.window, std::move(tally.levels));
    report.unknownSquareMetres = unknown;
    report.levels.trailer = std::move(trailer);
    if (job_.bestSites) {
      ResultRaster& best = report.bestSites.emplace(
          bestSitesResult(blankFor(tally.window), std::move(tally.sites), siteNumbers()));
      best.title = "Strongest site";
      best.legend.front().label = "Not covered";
    }
    return report;
  }

 private:
  SignalRequest requestFor(std::size_t index, int threads) {
    const Site& site = batch_.sites[index];
    const StatedHeight target = job_.outlook.target;
    SignalRequest request{.transmitter = {site.ground.metres, site.eye.metres},
                          .receiverMetres = target.metres,
                          .radio = radio_,
                          .refraction = job_.outlook.refraction,
                          .threads = threads,
                          .advanced = [this](double share) {
                            meter_.advance(static_cast<std::uint64_t>(share * kStepsInASite));
                          }};
    if (target.datum == Datum::kGround) return request;
    const WorldGround& ground = *batch_.ground;
    request.receiverAltitudes.emplace(
        batch_.fields[index].window, 2000 / ground.cellMetres(), [&](const auto& cells) {
          std::vector<double> altitudes;
          for (const LatLon place : ground.placesOf(cells))
            altitudes.push_back(aboveSeaLevel(target,
                                              std::isnan(place.lat.degrees) ? site.place : place, 0,
                                              ground.geoid())
                                    .metres);
          return altitudes;
        });
    return request;
  }

  template <class Holds>
  double areaWhere(Window window, Holds holds) const {
    return areasOver(window, [&](int x, int y) { return glm::ivec2(holds(x, y), 0); }).x;
  }

  // Covered, and not covered.
  glm::dvec2 areasOf(Window window, const Raster<float>& levels) const {
    return areasOver(window, [&](int x, int y) {
      const float level = levels.at(x, y);
      return glm::ivec2(level >= neededDbm_, level < neededDbm_ && level != kUnknownLevel);
    });
  }

  template <class Take>
  Result<> cover(Take take) {
    std::mutex mutex;
    const auto work = [&](std::size_t site, const Relief& relief, int threads,
                          const std::stop_token& stop) {
      const PlacedField& field = batch_.fields[site];
      return computeSignal(relief, field, requestFor(site, threads), stop)
          .map([&](Raster<float>&& levels) {
            visible_[site] = areasOf(field.window, levels).x;
            const std::lock_guard lock(mutex);
            take(site, field.window, std::move(levels));
          });
    };
    return forEachSite(batch_, some_, job_.ground.usableThreads(), work, meter_, stop_);
  }

  // It needs no tally, which would nearly treble the memory.
  Result<CoverageReport> coverOne() {
    Raster<float> own;
    return cover([&](std::size_t, Window, Raster<float> levels) { own = std::move(levels); })
        .map([&] {
          const double unknown =
              areaWhere(batch_.window, [&](int x, int y) { return own.at(x, y) == kUnknownLevel; });
          std::ranges::replace(own.pixels, kUnknownLevel, std::nanf(""));
          CoverageReport report = reportOf(batch_.window, std::move(own));
          report.unknownSquareMetres = unknown;
          return report;
        });
  }

  Result<> coverInto(LevelTally& tally) {
    return cover([&](std::size_t site, Window window, const Raster<float>& levels) {
      tally.add(static_cast<std::uint16_t>(site + 1), window, levels);
    });
  }

  Result<> choose() {
    std::vector<CellSet> covers(job_.sites.size());
    const auto done = cover([&](std::size_t site, Window window, const Raster<float>& levels) {
      covers[site] =
          CellSet::where(window, [&](int x, int y) { return levels.at(x, y) >= neededDbm_; });
    });
    return done.and_then([&] { return chooseAmong(std::move(covers)); });
  }

  std::string settings() const {
    std::string text;
    for (const auto& [name, value] : parametersOf(radio_, marginDb_))
      text.append(value).append(";");
    // Each site's own figure is that within the area.
    for (const std::vector<LatLon>& ring : job_.area) {
      for (const LatLon place : ring)
        text += fmt::format("{:.7f} {:.7f};", place.lat.degrees, place.lon.degrees);
    }
    return text;
  }

  Result<> join(LevelTally& tally) {
    std::optional<LevelTally> part;
    return joinParts(
        settings(), [&](Window window) { return arraysOfTally(part.emplace(window)); },
        [&] { tally.add(*part); });
  }

  ResultRaster blankFor(Window window) const {
    ResultRaster blank = blankOver(window);
    std::ranges::move(parametersOf(radio_, marginDb_), std::back_inserter(blank.parameters));
    return blank;
  }

  CoverageReport reportOf(Window window, Raster<float> levels) const {
    const glm::dvec2 areas = areasOf(window, levels);
    return {.levels = levelsResult(blankFor(window), std::move(levels), neededDbm_),
            .sites = outcomes(),
            .coveredSquareMetres = areas.x,
            .uncoveredSquareMetres = areas.y,
            .provenBest = provenBest_};
  }

  Radio radio_;
  double marginDb_;
  float neededDbm_;
  ProgressMeter meter_;
};

}  // namespace

Result<CoverageReport> runCoverage(const World& world, const CoverageJob& job,
                                   const ProgressSink& progress, const std::stop_token& stop) {
  if (const auto checked = checkRadio(job.radio); !checked) return failure(checked);
  if (!(std::abs(job.marginDb) <= kMostMarginDb))
    return fail(ErrorKind::kUsage, "A margin of {:g} dB is past the limit of {:g} dB either way.",
                job.marginDb, kMostMarginDb);
  if (job.outlook.lowestElevation.degrees > -90 || job.outlook.highestElevation.degrees < 90)
    return fail(ErrorKind::kUsage,
                "Coverage takes no limits of elevation, since radio waves bend around the ground. "
                "Leave them out.");
  CoverageJob whole = job;
  if (job.hilltops > 0) {
    const auto tops = hilltopsOf(world, job, stop);
    if (!tops) return failure(tops);
    whole.sites.insert(whole.sites.end(), tops->begin(), tops->end());
  }
  return batchOf(world, whole).and_then([&](SiteBatch batch) {
    return Coverage(whole, std::move(batch), progress, stop).run();
  });
}

}  // namespace tellurion
