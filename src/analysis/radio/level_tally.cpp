#include "analysis/radio/level_tally.h"

#include "analysis/large_raster.h"
#include "analysis/site_tally.h"

namespace tellurion {

LevelTally::LevelTally(Window cells)
    : window(cells),
      levels(rasterOver(cells, kUnknownLevel)),
      sites(rasterOver<std::uint16_t>(cells)),
      doubts(rasterOver<std::uint8_t>(cells)) {}

void LevelTally::offer(int x, int y, float level, std::uint16_t site, bool doubt) {
  float& best = levels.at(x, y);
  if (level > best || (level == best && site < sites.at(x, y))) {
    best = level;
    sites.at(x, y) = site;
  }
  if (doubt) doubts.at(x, y) = 1;
}

void LevelTally::add(std::uint16_t site, Window from, const Raster<float>& signal) {
  for (int y = 0; y < from.height; ++y) {
    for (int x = 0; x < from.width; ++x) {
      const float level = signal.at(x, y);
      offer(from.x - window.x + x, from.y - window.y + y, level, site, level == kUnknownLevel);
    }
  }
}

void LevelTally::add(const LevelTally& other) {
  const Window& from = other.window;
  for (int y = 0; y < from.height; ++y) {
    for (int x = 0; x < from.width; ++x) {
      offer(from.x - window.x + x, from.y - window.y + y, other.levels.at(x, y),
            other.sites.at(x, y), other.doubts.at(x, y) != 0);
    }
  }
}

void LevelTally::settle(float neededDbm) {
  for (std::size_t i = 0; i < levels.pixels.size(); ++i) {
    if (levels.pixels[i] >= neededDbm) continue;
    const bool unknown = levels.pixels[i] == kUnknownLevel || doubts.pixels[i] != 0;
    if (unknown) levels.pixels[i] = std::nanf("");
    sites.pixels[i] = unknown ? kNoSite : 0;
  }
}

}  // namespace tellurion
