#pragma once

#include <string_view>

#include "base/result.h"
#include "geo/coordinates.h"

namespace tellurion {

// Decimal degrees (latitude first), degrees-minutes-seconds, MGRS, UTM, a British grid reference
// or a Maidenhead locator. A reference to a square means its centre.
[[nodiscard]] Result<LatLon> parsePosition(std::string_view text);

}  // namespace tellurion
