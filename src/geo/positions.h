// Positions as users write them. Errors are of the kind kUsage.
#pragma once

#include <string_view>

#include "base/result.h"
#include "geo/coordinates.h"

namespace tellurion {

// Decimal degrees (latitude first), degrees-minutes-seconds, MGRS, UTM, a British grid reference
// or a Maidenhead locator. A reference to a square means its centre.
[[nodiscard]] Result<LatLon> parsePosition(std::string_view text);

// Each in decimal degrees, with a point or a comma, or in degrees, minutes and seconds. Hemisphere
// letters outrank the order.
[[nodiscard]] Result<LatLon> parseLatLon(std::string_view latitude, std::string_view longitude);

}  // namespace tellurion
