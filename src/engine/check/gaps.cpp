#include "engine/check/gaps.h"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "tiles/tile_store.h"

namespace tellurion {
namespace {

// Cells of one source vary with latitude, but a level less is twice as coarse.
constexpr double kTolerance = 1.5;
// By Content: the coarsest cells that a usual fetch brings.
constexpr std::array<double, 3> kUsualMetres{100, 20, 0};

struct Standard {
  bool isMetBy(const Finding& finding) const {
    return finding.metres <= kTolerance * metres || finding.level >= level;
  }

  double metres;
  std::uint32_t level = kMaxLevel;
};

Standard standardOf(std::span<const OpenedLayer> layers, const Raster<Finding>& findings,
                    Latitude lat) {
  const Content content = contentOf(layers.front());
  double finest = std::numeric_limits<double>::infinity();
  for (const OpenedLayer& layer : layers) {
    finest =
        std::min(finest, content == Content::kMap ? texelMetresAt(layer.store->zooms().last, lat)
                                                  : layer.summary.resolutionMetres);
  }
  const Standard least{std::max(finest, kUsualMetres.at(static_cast<std::size_t>(content)))};
  // Where DEMs of different cells meet, the coarser is no hole in the finer.
  if (std::ranges::any_of(layers,
                          [](const OpenedLayer& layer) { return layer.grid.has_value(); })) {
    return least;
  }
  std::vector<Finding> known;
  std::ranges::copy_if(findings.pixels, std::back_inserter(known),
                       [](const Finding& finding) { return finding.metres > 0; });
  if (known.empty()) return least;
  const auto median = known.begin() + std::ssize(known) / 2;
  std::ranges::nth_element(known, median, {}, &Finding::metres);
  return least.isMetBy(*median) ? Standard{median->metres, median->level} : least;
}

Cover coverOf(const Finding& finding, bool sea, const Standard& standard) {
  if (finding.inside == 0) return Cover::kOutside;
  const Cover cover = finding.voids > 0           ? Cover::kVoid
                      : finding.missing > 0       ? Cover::kMissing
                      : standard.isMetBy(finding) ? Cover::kData
                                                  : Cover::kCoarse;
  return sea && cover != Cover::kData ? Cover::kAtSea : cover;
}

// The share of the pixel that its cover describes. The rest of a pixel with a void has data.
float shareOf(const Finding& finding, Cover cover) {
  if (cover == Cover::kVoid) return finding.voids;
  return cover == Cover::kMissing ? finding.missing : finding.inside;
}

// Each is a patch of pixels of one cover that touch at a side or a corner.
std::vector<Gap> gapsIn(Raster<Cover> covers, const Raster<Finding>& findings, const AreaGrid& grid,
                        std::span<const double> rowMetres) {
  std::vector<Gap> gaps;
  const glm::ivec2 last(covers.width - 1, covers.height - 1);
  for (int i = 0; i < std::ssize(covers.pixels); ++i) {
    Gap gap{covers.pixels[i]};
    if (gap.cover < Cover::kCoarse) continue;
    covers.pixels[i] = Cover::kOutside;
    std::vector<glm::ivec2> open{{i % covers.width, i / covers.width}};
    glm::ivec2 low = open[0], high = low;
    while (!open.empty()) {
      const glm::ivec2 at = open.back();
      open.pop_back();
      low = glm::min(low, at);
      high = glm::max(high, at);
      gap.squareMetres += shareOf(findings.at(at.x, at.y), gap.cover) * rowMetres[at.y];
      for (int step = 0; step < 9; ++step) {
        const auto next = glm::clamp(at + glm::ivec2(step % 3, step / 3) - 1, glm::ivec2(0), last);
        if (covers.at(next.x, next.y) != gap.cover) continue;
        covers.at(next.x, next.y) = Cover::kOutside;
        open.push_back(next);
      }
    }
    gap.pixels = {low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
    // With the part of a pixel that may lie between it and the area's edge.
    gap.bounds = grid.boundsOf({low.x - 1, low.y - 1, gap.pixels.width + 2, gap.pixels.height + 2});
    gaps.push_back(gap);
  }
  std::ranges::stable_sort(gaps, std::greater(), &Gap::squareMetres);
  return gaps;
}

}  // namespace

std::string_view nameOf(Cover cover) {
  constexpr std::array kNames{"outside", "data", "sea", "coarse", "missing", "void"};
  return kNames.at(static_cast<std::size_t>(cover));
}

double ContentCover::coveredShare() const {
  double data = 0, lacking = 0;
  for (const CoverClass& one : classes) {
    if (one.cover != Cover::kAtSea) (one.cover == Cover::kData ? data : lacking) += one.share;
  }
  return lacking == 0 ? 1 : data / (data + lacking);
}

ContentCover judgeCover(std::span<const OpenedLayer> layers, const AreaGrid& grid,
                        const Raster<Finding>& findings, const Raster<std::uint8_t>& sea,
                        std::optional<std::uint32_t> wantedLevel) {
  const Latitude lat = grid.area.centre().lat;
  const Standard standard = wantedLevel ? Standard{texelMetresAt(*wantedLevel, lat), *wantedLevel}
                                        : standardOf(layers, findings, lat);

  // Data is classed by the level at which it ends, the finest first.
  using Key = std::pair<Cover, int>;
  const auto keyOf = [](Cover cover, const Finding& finding) {
    return Key(cover, cover == Cover::kData || cover == Cover::kCoarse ? -finding.level : 0);
  };
  struct Sum {
    double area = 0, metresByArea = 0;
    std::uint8_t index = 0;
  };
  std::map<Key, Sum> sums;
  double whole = 0;
  const auto add = [&](Cover cover, const Finding& finding, double area) {
    if (area <= 0) return;
    Sum& sum = sums[keyOf(cover, finding)];
    sum.area += area;
    sum.metresByArea += area * finding.metres;
    whole += area;
  };
  Raster<Cover> covers(grid.width, grid.height);
  std::vector<double> rowMetres;
  for (int y = 0; y < grid.height; ++y) {
    const double pixel = rowMetres.emplace_back(grid.squareMetres(y));
    for (int x = 0; x < grid.width; ++x) {
      const Finding& finding = findings.at(x, y);
      const Cover cover = covers.at(x, y) = coverOf(finding, sea.at(x, y), standard);
      const float share = shareOf(finding, cover);
      add(cover, finding, pixel * share);
      const Cover rest = standard.isMetBy(finding) ? Cover::kData : Cover::kCoarse;
      add(finding.metres > 0 ? rest : Cover::kMissing, finding, pixel * (finding.inside - share));
    }
  }

  ContentCover result{.content = contentOf(layers.front()),
                      .neededMetres = standard.metres,
                      .map = {grid.width, grid.height, kOutsideClass}};
  for (auto& [key, sum] : sums) {
    sum.index = static_cast<std::uint8_t>(result.classes.size());
    const bool hasData = key.first == Cover::kData || key.first == Cover::kCoarse;
    result.classes.push_back(
        {key.first, hasData ? sum.metresByArea / sum.area : 0, sum.area / whole});
  }
  for (std::size_t i = 0; i < covers.pixels.size(); ++i) {
    const auto sum = sums.find(keyOf(covers.pixels[i], findings.pixels[i]));
    if (sum != sums.end()) result.map.pixels[i] = sum->second.index;
  }
  result.gaps = gapsIn(std::move(covers), findings, grid, rowMetres);
  return result;
}

}  // namespace tellurion
