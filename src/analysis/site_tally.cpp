#include "analysis/site_tally.h"

#include "analysis/large_raster.h"
#include "base/vectorised.h"

namespace tellurion {
namespace {

using enum Verdict;

TELLURION_VECTORISED void addRow(std::span<const Verdict> verdicts, const Verdict* inField,
                                 std::uint16_t* __restrict counts,
                                 std::uint8_t* __restrict doubts) {
  for (std::size_t x = 0; x < verdicts.size(); ++x) {
    const Verdict verdict = verdicts[x];
    const std::uint8_t unknown = inField[x] == kHidden ? SiteTally::kUnknownToOne : 0;
    counts[x] = static_cast<std::uint16_t>(counts[x] + int{verdict == kVisible});
    doubts[x] |= verdict == kHidden    ? SiteTally::kHiddenFromOne
                 : verdict == kUnknown ? unknown
                                       : std::uint8_t{0};
  }
}

}  // namespace

SiteTally::SiteTally(Window cells, bool withNearest, bool withLeastHeights)
    : window(cells),
      counts(rasterOver<std::uint16_t>(cells)),
      doubts(rasterOver<std::uint8_t>(cells)) {
  if (withNearest) {
    nearest = rasterOver(cells, kNoSite);
    nearestReach = rasterOver(cells, HUGE_VALF);
  }
  if (withLeastHeights) leastHeights = rasterOver(cells, std::nanf(""));
}

void SiteTally::offerNearest(int x, int y, std::uint16_t site, float reach) {
  if (std::pair(reach, site) >= std::pair(nearestReach.at(x, y), nearest.at(x, y))) return;
  nearestReach.at(x, y) = reach;
  nearest.at(x, y) = site;
}

void SiteTally::addLeastHeights(const Raster<float>& heights, Window from) {
  for (int y = 0; y < heights.height; ++y) {
    float* least = &leastHeights.at(from.x - window.x, from.y - window.y + y);
    for (const float height : heights.row(y)) {
      if (!(*least <= height) && !std::isnan(height)) *least = height;
      ++least;
    }
  }
}

void SiteTally::add(std::uint16_t site, const PlacedField& field, const Relief& relief,
                    const Viewshed& viewshed) {
  const Window& from = viewshed.window;
  const Window& read = relief.heights().window();
  const int left = from.x - window.x, top = from.y - window.y;
  std::vector<Verdict> inField(from.width, kUnknown);
  for (int y = 0; y < from.height; ++y) {
    if (viewshed.hasUnknownLines)
      markField(field, y, relief.heights().row(from.y + y - read.y) + (from.x - read.x), inField);
    addRow(viewshed.cells.row(y), inField.data(), &counts.at(left, top + y),
           &doubts.at(left, top + y));
    if (nearest.empty()) continue;
    const glm::dvec2 offset = glm::dvec2(from.x, from.y + y) + 0.5 - field.frame.siteCell();
    const LocalFrame::Line line = field.frame.lineAt(1, offset.y);
    for (int x = 0; x < from.width; ++x) {
      if (viewshed.cells.at(x, y) == kVisible)
        offerNearest(left + x, top + y, site,
                     static_cast<float>(glm::length(line.at(offset.x + x))));
    }
  }
  addLeastHeights(viewshed.leastHeights, from);
}

void SiteTally::add(const SiteTally& other) {
  const int left = other.window.x - window.x, top = other.window.y - window.y;
  for (int y = 0; y < other.window.height; ++y) {
    for (int x = 0; x < other.window.width; ++x) {
      counts.at(left + x, top + y) += other.counts.at(x, y);
      doubts.at(left + x, top + y) |= other.doubts.at(x, y);
      if (!nearest.empty())
        offerNearest(left + x, top + y, other.nearest.at(x, y), other.nearestReach.at(x, y));
    }
  }
  addLeastHeights(other.leastHeights, other.window);
}

template <class Count>
Raster<Count> SiteTally::seenBy() const {
  Raster<Count> cells = rasterOver<Count>(window);
  std::ranges::transform(counts.pixels, doubts.pixels, cells.pixels.begin(),
                         [](std::uint16_t count, std::uint8_t doubt) {
                           const Count none =
                               doubt == kHiddenFromOne ? 0 : std::numeric_limits<Count>::max();
                           return count > 0 ? static_cast<Count>(count) : none;
                         });
  return cells;
}

template Raster<std::uint8_t> SiteTally::seenBy() const;
template Raster<std::uint16_t> SiteTally::seenBy() const;

}  // namespace tellurion
