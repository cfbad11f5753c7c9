#pragma once

#include <stop_token>

#include "io/tables/skips.h"
#include "places/geonames.h"

namespace tellurion {

// As downloaded, or as a spreadsheet saves it again.
bool isGeoNamesDump(std::string_view text);

// Adds to `places`.
void readGeoNamesDump(std::string_view text, const RegionCodes& codes, Skips& skips,
                      const std::stop_token& stop, std::vector<Place>& places);

}  // namespace tellurion
