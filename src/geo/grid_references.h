#pragma once

#include <optional>
#include <string_view>

#include "base/result.h"
#include "geo/coordinates.h"

namespace tellurion {

// MGRS, UTM, a British grid reference or a Maidenhead locator. Nothing if `text` has the shape of
// none of them; an error if it has, but names no place or more than one.
std::optional<Result<LatLon>> parseGridReference(std::string_view text);

}  // namespace tellurion
