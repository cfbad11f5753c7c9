#pragma once

#include <array>

namespace tellurion {

inline constexpr int kContoursPerIndex = 5;

// As on printed maps: 10 m where a pixel covers 4 m, which is 1:15,000 on a monitor.
constexpr double contourIntervalFor(double pixelMetres) {
  constexpr std::array<double, 9> kIntervals{1, 2, 5, 10, 20, 50, 100, 200, 500};
  for (const double interval : kIntervals) {
    if (interval >= 2.3 * pixelMetres) return interval;
  }
  return kIntervals.back();
}

}  // namespace tellurion
