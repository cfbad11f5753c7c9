#pragma once

#include "analysis/radio/signal_map.h"

namespace tellurion {

// The best level from several sites. The order in which they come in makes no difference.
struct LevelTally {
  explicit LevelTally(Window cells);

  // Their windows lie within its own. `site` is counted from 1.
  void add(std::uint16_t site, Window from, const Raster<float>& signal);
  void add(const LevelTally& other);

  // A level below `neededDbm` is unknown if a site that cannot tell might do better. This makes
  // all unknown levels NaN, and their sites kNoSite; those of cells below `neededDbm` become 0.
  void settle(float neededDbm);

  Window window;
  Raster<float> levels;         // kUnknownLevel until a site has one.
  Raster<std::uint16_t> sites;  // Of equal levels, the first site's.
  Raster<std::uint8_t> doubts;  // 1 where a site has the cell in range, but cannot tell.

 private:
  void offer(int x, int y, float level, std::uint16_t site, bool doubt);
};

}  // namespace tellurion
