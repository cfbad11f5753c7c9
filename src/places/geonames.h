// The dumps of geonames.org: lines of 19 columns, parted by tabs.
#pragma once

#include <filesystem>
#include <optional>

#include "places/place_index.h"

namespace tellurion {

// The names of GeoNames' codes for countries and their regions.
struct RegionCodes {
  // Of "US", "US.TX" or "GB.ENG.C9", or else of the smallest region around that is known.
  std::string regionOf(std::string_view code) const;

  std::map<std::string, std::string, std::less<>> regions;
  RegionAliases aliases;
};

// Lines of a code, a name and further names, parted by tabs, each region after the one around it.
[[nodiscard]] Result<RegionCodes> readRegionCodes(const std::filesystem::path& path);

// Nothing if the line is malformed.
std::optional<Place> placeInGeoNames(std::string_view line, const RegionCodes& codes = {});

}  // namespace tellurion
