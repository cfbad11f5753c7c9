#include "assets/halo.h"

#include <algorithm>
#include <cmath>

namespace tellurion {

// A pixel's coverage says how far the ink's edge lies from its centre: half a pixel beyond it when
// full, and through it when half. So the halo at a distance d has coverage + radius - d. Faint ink,
// which says little of where the edge is, casts a faint halo.
Raster<std::uint8_t> haloOf(const Raster<std::uint8_t>& coverage, double radius) {
  constexpr int kFaintGain = 3;
  Raster<std::uint8_t> halo(coverage.width, coverage.height);
  const auto reach = static_cast<int>(std::ceil(radius));
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      const auto gain =
          static_cast<std::int16_t>(255 * std::clamp(radius - std::hypot(dx, dy), -1.0, 1.0));
      const int first = std::max(0, dx), end = halo.width + std::min(0, dx);
      if (gain <= -255 || first >= end) continue;
      for (int y = std::max(0, dy); y < halo.height + std::min(0, dy); ++y) {
        const std::uint8_t* from = &coverage.at(first - dx, y - dy);
        std::uint8_t* to = &halo.at(first, y);
        for (int i = 0; i < end - first; ++i) {
          const int cast = std::min(std::min(from[i] + gain, kFaintGain * from[i]), 255);
          to[i] = static_cast<std::uint8_t>(std::max<int>(to[i], cast));
        }
      }
    }
  }
  return halo;
}

}  // namespace tellurion
