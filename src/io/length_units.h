#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "base/text.h"

namespace tellurion {

inline constexpr double kMetresPerFoot = 0.3048;
inline constexpr double kMetresPerMile = 1609.344;
inline constexpr double kMetresPerSurveyFoot = 1200.0 / 3937;

// Knows the spellings of users and of raster formats, in either case.
inline std::optional<double> metresPerUnit(std::string_view name) {
  static constexpr std::pair<std::string_view, double> kUnits[] = {
      {"m", 1},
      {"metre", 1},
      {"metres", 1},
      {"meter", 1},
      {"meters", 1},
      {"km", 1000},
      {"dm", 0.1},
      {"cm", 0.01},
      {"mm", 0.001},
      {"nm", 1852},
      {"mi", kMetresPerMile},
      {"mile", kMetresPerMile},
      {"miles", kMetresPerMile},
      {"ft", kMetresPerFoot},
      {"foot", kMetresPerFoot},
      {"feet", kMetresPerFoot},
      {"international foot", kMetresPerFoot},
      {"us-ft", kMetresPerSurveyFoot},
      {"ftus", kMetresPerSurveyFoot},
      {"foot_us", kMetresPerSurveyFoot},
      {"us survey foot", kMetresPerSurveyFoot},
      {"us survey feet", kMetresPerSurveyFoot}};
  const std::string lower = lowerCase(name);
  for (const auto& [unit, metres] : kUnits) {
    if (unit == lower) return metres;
  }
  return std::nullopt;
}

}  // namespace tellurion
