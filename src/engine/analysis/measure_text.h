// The measures of results, for people.
#pragma once

#include <fmt/core.h>

#include <cmath>

namespace tellurion {

inline constexpr double kSquareKilometre = 1e6;

inline std::string distanceText(double metres) {
  return metres < 1000 ? fmt::format("{:.0f} m", metres) : fmt::format("{:.2f} km", metres / 1000);
}

inline std::string areaText(double squareMetres) {
  return fmt::format("{:.{}f} km²", squareMetres / kSquareKilometre,
                     squareMetres < kSquareKilometre ? 4 : 2);
}

// "45 min", "26 h 5 min".
inline std::string hoursText(double seconds) {
  const long minutes = std::lround(seconds / 60);
  return minutes < 60 ? fmt::format("{} min", minutes)
                      : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

}  // namespace tellurion
