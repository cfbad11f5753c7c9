// Positions written out. parsePosition reads each form back.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "geo/coordinates.h"

namespace tellurion {

enum class PositionForm : std::uint8_t {
  kDecimal,         // 47.26000, 11.36000
  kDms,             // 47°15′36.0″N 11°21′36.0″E
  kDecimalMinutes,  // 47°15.600′N 11°21.600′E
  kMgrs,            // 32T PT 78544 36758
  kUtm,             // 32T 678544 5236759; "32north" in band S, "UPS north" near a pole
  kBritishGrid,     // NY 21550 07210
  kMaidenhead,      // JN57qg32
};
inline constexpr std::array kPositionForms{
    PositionForm::kDecimal,   PositionForm::kDms, PositionForm::kDecimalMinutes,
    PositionForm::kMgrs,      PositionForm::kUtm, PositionForm::kBritishGrid,
    PositionForm::kMaidenhead};

// For menus: "Decimal degrees", "MGRS".
std::string_view nameOf(PositionForm form);

// Good to 3 m, but a locator to 600 m. Only the British grid gives nothing, outside Great Britain.
std::optional<std::string> positionText(LatLon place, PositionForm form);

}  // namespace tellurion
