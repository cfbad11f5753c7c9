#pragma once

#include "analysis/viewshed.h"

namespace tellurion {

inline constexpr std::uint16_t kNoSite = 0xFFFF;
inline constexpr std::size_t kMaxSites = kNoSite - 1;

// What several sites see together. The order in which they come in makes no difference.
struct SiteTally {
  // Bits of `doubts`: it is hidden from some site; some site has it in range, but cannot tell.
  static constexpr std::uint8_t kHiddenFromOne = 1, kUnknownToOne = 2;

  SiteTally(Window cells, bool withNearest, bool withLeastHeights);

  // Their windows lie within its own.
  void add(std::uint16_t site, const PlacedField& field, const Relief& relief,
           const Viewshed& viewshed);
  void add(const SiteTally& other);

  // How many see each cell. It is 0 only if the cell is hidden from all that have it in range, and
  // the greatest Count if that is unknown.
  template <class Count>
  Raster<Count> seenBy() const;

  Window window;
  Raster<std::uint16_t> counts;
  Raster<std::uint8_t> doubts;
  // These are empty unless asked for.
  Raster<std::uint16_t> nearest;  // Of those that see the cell, or kNoSite.
  Raster<float> nearestReach, leastHeights;

 private:
  void offerNearest(int x, int y, std::uint16_t site, float reach);
  void addLeastHeights(const Raster<float>& heights, Window from);
};

}  // namespace tellurion
