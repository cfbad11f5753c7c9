#include "engine/position_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "geo/map_grids.h"

namespace tellurion {
namespace {

// Rounded once, as a whole number of the last digit, so that 59.99″ carries into the minutes.
std::string sexagesimal(double degrees, std::string_view hemispheres, bool seconds) {
  const std::int64_t perMinute = seconds ? 600 : 1000;
  const std::int64_t steps = std::llround(std::abs(degrees) * 60 * static_cast<double>(perMinute));
  const std::int64_t minutes = steps / perMinute, rest = steps % perMinute;
  return fmt::format(
      "{}°{:02}{}{}", minutes / 60, minutes % 60,
      seconds ? fmt::format("′{:02}.{}″", rest / 10, rest % 10) : fmt::format(".{:03}′", rest),
      hemispheres[degrees < 0 && steps > 0 ? 1 : 0]);
}

std::string sexagesimal(LatLon place, bool seconds) {
  return sexagesimal(place.lat.degrees, "NS", seconds) + ' ' +
         sexagesimal(place.lon.degrees, "EW", seconds);
}

std::string decimal(double degrees) {
  return fmt::format("{:.5f}", std::abs(degrees) < 5e-6 ? 0.0 : degrees);
}

std::string utmText(LatLon place) {
  const UtmZone zone = utmZoneAt(place);
  const GridPoint point = toUtm(place, zone);
  std::string name = mgrsOf(place, 0).substr(0, 3);
  if (zone.number == 0) name = zone.north ? "UPS north" : "UPS south";
  // Many read this band's letter as the southern hemisphere.
  if (name.back() == 'S') name = name.substr(0, 2) + "north";
  return fmt::format("{} {:.0f} {:.0f}", name, point.easting, point.northing);
}

std::string maidenhead(LatLon place) {
  std::array shares{(place.lon.degrees + 180) / 360, (place.lat.degrees + 90) / 180};
  std::string locator;
  for (const auto& [first, parts] : {std::pair{'A', 18}, {'0', 10}, {'a', 24}, {'0', 10}}) {
    for (double& share : shares) {
      const int part = std::min(static_cast<int>(share * parts), parts - 1);
      share = share * parts - part;
      locator += static_cast<char>(first + part);
    }
  }
  return locator;
}

}  // namespace

std::string_view nameOf(PositionForm form) {
  constexpr std::array<std::string_view, kPositionForms.size()> kNames{"Decimal degrees",
                                                                       "Degrees, minutes, seconds",
                                                                       "Degrees, decimal minutes",
                                                                       "MGRS",
                                                                       "UTM",
                                                                       "British National Grid",
                                                                       "Maidenhead locator"};
  return kNames[static_cast<std::size_t>(form)];
}

std::optional<std::string> positionText(LatLon place, PositionForm form) {
  place.lon.degrees = std::remainder(place.lon.degrees, 360);
  switch (form) {
    case PositionForm::kDecimal:
      return decimal(place.lat.degrees) + ", " + decimal(place.lon.degrees);
    case PositionForm::kDms:
      return sexagesimal(place, true);
    case PositionForm::kDecimalMinutes:
      return sexagesimal(place, false);
    case PositionForm::kMgrs:
      return mgrsOf(place);
    case PositionForm::kUtm:
      return utmText(place);
    case PositionForm::kBritishGrid:
      // Far away the projection folds back over the grid.
      if (std::abs(place.lon.degrees) > 15) return std::nullopt;
      return britishReferenceOf(toBritishGrid(place));
    case PositionForm::kMaidenhead:
      return maidenhead(place);
  }
  return std::nullopt;
}

}  // namespace tellurion
