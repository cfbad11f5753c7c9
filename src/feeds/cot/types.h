// Events' types, such as a-f-G-U-C, and the symbols that stand for them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tiles/raster.h"

namespace tellurion::feeds::cot {

inline constexpr std::string_view kSpotType = "b-m-p-s-m", kSensorType = "b-m-p-s-p-loc";
inline constexpr std::string_view kMemberSymbol = "team";  // In the colour of the team.

// As assets/symbols.h spells it. Empty for a dot.
std::string symbolOfType(std::string_view type);
// Empty if no type says more than a spot does.
std::string typeOfSymbol(std::string_view symbol);

bool flies(std::string_view type);
std::optional<Rgba> colourOfTeam(std::string_view team);

}  // namespace tellurion::feeds::cot
