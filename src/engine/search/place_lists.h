// Users' lists of places: GeoNames dumps, OS Open Names and other tables.
#pragma once

#include <stop_token>

#include "places/geonames.h"

namespace tellurion {

[[nodiscard]] Result<RegionCodes> builtInRegionCodes();

// Of a text file, or of those in a zip or a folder. Nothing if `path` is none of these. After a
// stop the list is incomplete.
[[nodiscard]] Result<std::optional<std::vector<Place>>> readPlaceList(
    const std::filesystem::path& path, const std::string& crs, const WarningSink& warn,
    const std::stop_token& stop);

}  // namespace tellurion
