#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tiles/raster.h"

namespace tellurion {

// "#ace", "#aaccee" or "#aaccee80", with or without the #, or a name such as "red" or "DarkBlue".
std::optional<Rgba> colourIn(std::string_view text);

std::string hexOf(Rgba colour);  // "aaccee".

Rgba withOpacity(Rgba colour, double opacity);

// The nearest of the sixteen that Garmin's receivers show.
std::string_view garminNameOf(Rgba colour);

}  // namespace tellurion
