#include "engine/analysis/site_run.h"

#include <numeric>

#include "analysis/site_choice.h"
#include "engine/analysis/viewshed_rasters.h"

namespace tellurion {
namespace {

// Neighbours in a list tend to share their ground.
std::vector<std::size_t> shareOf(Shard shard, std::size_t sites) {
  const std::size_t first = sites * (shard.index - 1) / shard.count;
  std::vector<std::size_t> share(sites * shard.index / shard.count - first);
  std::iota(share.begin(), share.end(), first);
  return share;
}

}  // namespace

Result<SiteBatch> batchOf(const World& world, const ViewshedJob& job) {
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
  return placeSites(world, job.sites, job.outlook, job.ground);
}

SiteRun::SiteRun(const ViewshedJob& job, SiteBatch batch, std::stop_token stop)
    : job_(job),
      batch_(std::move(batch)),
      some_(shareOf(job.shard.value_or(Shard{1, 1}), job.sites.size())),
      stop_(std::move(stop)),
      visible_(job.sites.size()) {}

Result<> SiteRun::placeArea() {
  if (job_.area.empty()) return {};
  return cellsWithin(*batch_.ground, batch_.window, job_.area).map([&](CellSet area) {
    area_ = std::move(area);
  });
}

Result<> SiteRun::chooseAmong(std::vector<CellSet> covers) {
  for (CellSet& cover : covers) {
    if (area_) cover.keepOnly(*area_);
  }
  const Window& window = batch_.window;
  const Lattice<double> areas = cellAreasOver(*batch_.ground, window);
  const auto weightOfRow = [&](int y) { return areas.at(window.x + window.width / 2, y); };
  return chooseSites(covers, job_.choose, weightOfRow, stop_).map([&](SiteChoice choice) {
    some_ = std::move(choice.chosen);
    provenBest_ = choice.provenBest;
  });
}

double SiteRun::radiusOf(std::size_t site) const {
  return job_.sites[site].radiusMetres.value_or(job_.outlook.outerMetres);
}

ResultRaster SiteRun::blankOver(Window window) const {
  std::vector<Site> sites;
  std::vector<SightField> fields;
  for (const std::size_t site : some_) {
    sites.push_back(batch_.sites[site]);
    fields.push_back(batch_.fields[site].field);
    fields.back().outerMetres = radiusOf(site);
  }
  return blankResult(batch_.ground, window, std::move(sites), fields, job_.outlook);
}

std::vector<SiteOutcome> SiteRun::outcomes() const {
  std::vector<SiteOutcome> all;
  for (const std::size_t site : some_) all.push_back({site, batch_.sites[site], visible_[site]});
  return all;
}

SiteRun::Indices SiteRun::siteNumbers() const {
  Indices numbers = some_;
  for (std::size_t& number : numbers) ++number;
  return numbers;
}

// The inputs' names are left out, as they may differ from machine to machine.
std::string SiteRun::jobText(const std::string& settings) const {
  const Outlook& outlook = job_.outlook;
  const Window& window = batch_.window;
  std::string job = fmt::format(
      "{} {} {} {} {:.3f} {} {} {} {} {} {} {} {} {} {}\n", window.x, window.y, window.width,
      window.height, batch_.ground->cellMetres(), outlook.innerMetres, outlook.bearing.degrees,
      outlook.sweep.degrees, outlook.lowestElevation.degrees, outlook.highestElevation.degrees,
      textOf(outlook.target), outlook.refraction, outlook.leastHeights, job_.bestSites, settings);
  for (std::size_t i = 0; i < batch_.sites.size(); ++i) {
    const Site& site = batch_.sites[i];
    job += fmt::format("{:.7f} {:.7f} {:.2f} {:.2f} {:.1f}\n", site.place.lat.degrees,
                       site.place.lon.degrees, site.ground.metres, site.eye.metres, radiusOf(i));
  }
  return job;
}

Bytes SiteRun::shardTrailer(const std::string& settings, PartArrays tally) const {
  std::vector<double> visible;
  for (const std::size_t site : some_) visible.push_back(visible_[site]);
  tally.push_back(arraysOf(visible).front());
  return trailerOf(jobText(settings), *job_.shard, tally);
}

Result<> SiteRun::joinParts(const std::string& settings,
                            const std::function<PartArrays(Window)>& blank,
                            const std::function<void()>& take) {
  const std::string job = jobText(settings);
  std::vector<Shard> joined;
  for (const std::filesystem::path& path : job_.parts) {
    const auto shard = readShardPart(path, job, [&](Shard own) {
      const Indices share = shareOf(own, job_.sites.size());
      PartArrays arrays = blank(batch_.windowOf(share));
      arrays.push_back(std::as_writable_bytes(
          std::span(visible_).subspan(share.empty() ? 0 : share.front(), share.size())));
      return arrays;
    });
    if (!shard) return failure(shard);
    const auto [index, count] = *shard;
    if (std::ranges::count(joined, index, &Shard::index) > 0 || count != std::ssize(job_.parts)) {
      return fail(
          ErrorKind::kInvalid,
          "{}: it is shard {}/{}, among {} shards that were given. Give each of the {} once.",
          path.string(), index, count, job_.parts.size(), count);
    }
    joined.push_back(*shard);
    take();
  }
  return {};
}

}  // namespace tellurion
