// What jobs with many sites do alike, whatever it is that covers a cell: shards, an area, a choice.
#pragma once

#include "engine/analysis/shard_part.h"
#include "engine/analysis/site_batch.h"
#include "engine/analysis/viewshed_job.h"

namespace tellurion {

// Places the job's sites, unless it asks for things that exclude each other.
[[nodiscard]] Result<SiteBatch> batchOf(const World& world, const ViewshedJob& job);

class SiteRun {
 protected:
  using Indices = std::vector<std::size_t>;

  SiteRun(const ViewshedJob& job, SiteBatch batch, std::stop_token stop);

  [[nodiscard]] Result<> placeArea();
  // Keeps the job's number of sites. `covers` has a set for each.
  [[nodiscard]] Result<> chooseAmong(std::vector<CellSet> covers);

  Window resultWindow() const { return job_.choose > 0 ? batch_.windowOf(some_) : batch_.window; }
  ResultRaster blankOver(Window window) const;
  std::vector<SiteOutcome> outcomes() const;
  Indices siteNumbers() const;  // Counted from 1.

  // `settings` are what the result depends on, beyond the job's own. `tally` is over the window of
  // this shard's sites.
  Bytes shardTrailer(const std::string& settings, PartArrays tally) const;
  // For each part, `blank` makes a tally over a window, and `take` is called once that is filled.
  [[nodiscard]] Result<> joinParts(const std::string& settings,
                                   const std::function<PartArrays(Window)>& blank,
                                   const std::function<void()>& take);

  // The square metres in each of two classes, within the job's area. `countsOf(x, y)` gives 0 or 1
  // for each, and counts from the window's corner.
  template <class CountsOf>
  glm::dvec2 areasOver(Window window, CountsOf countsOf) const {
    constexpr int kRun = 256;
    const Lattice<double> cellAreas = cellAreasOver(*batch_.ground, window);
    glm::dvec2 areas(0);
    for (int y = 0; y < window.height; ++y) {
      for (int left = 0; left < window.width; left += kRun) {
        const int right = std::min(left + kRun, window.width);
        glm::ivec2 counts(0);
        for (int x = left; x < right; ++x) {
          if (!area_ || area_->contains(window.x + x, window.y + y)) counts += countsOf(x, y);
        }
        areas += glm::dvec2(counts) * cellAreas.at(window.x + (left + right) / 2, window.y + y);
      }
    }
    return areas;
  }

  const ViewshedJob& job_;
  SiteBatch batch_;
  Indices some_;  // The sites that the result is of.
  std::stop_token stop_;
  std::vector<double> visible_;  // Square metres, from each site of the job.
  std::optional<CellSet> area_;
  bool provenBest_ = false;

 private:
  double radiusOf(std::size_t site) const;
  std::string jobText(const std::string& settings) const;
};

}  // namespace tellurion
