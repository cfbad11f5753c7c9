// Numbers with units, as users write them. Errors are of the kind kUsage.
#pragma once

#include <string_view>

#include "base/result.h"
#include "geo/coordinates.h"

namespace tellurion {

// Metres in a unit such as "ft".
[[nodiscard]] Result<double> parseUnit(std::string_view text);

// Metres in "1500", "1.5km", "5000 ft" or "3nm".
[[nodiscard]] Result<double> parseLength(std::string_view text);

// A length, then "msl", "hae" or "agl" unless the datum is `usual`.
[[nodiscard]] Result<StatedHeight> parseHeight(std::string_view text, Datum usual);

// What a DEM's heights count from: sea level or the ellipsoid.
[[nodiscard]] Result<Datum> parseGridDatum(std::string_view text);

}  // namespace tellurion
