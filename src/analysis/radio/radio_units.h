// Quantities as radio people write them. Errors are of the kind kUsage.
#pragma once

#include <string_view>

#include "base/result.h"

namespace tellurion {

// "145.5", which is MHz, "2.4GHz" or "145500 kHz".
[[nodiscard]] Result<double> parseMegahertz(std::string_view text);
// "5W", "100 mW", "1kW", "14dBm" or "10dBW". A bare number is refused, since it could be either.
[[nodiscard]] Result<double> parsePowerDbm(std::string_view text);
// "-120", which is dBm, "-150dBW", or "0.25uV" across 50 Ω.
[[nodiscard]] Result<double> parseSensitivityDbm(std::string_view text);
// "6", which is dBi, "6dBi" or "3.85dBd".
[[nodiscard]] Result<double> parseGainDbi(std::string_view text);
// "3" or "3dB".
[[nodiscard]] Result<double> parseDecibels(std::string_view text);

}  // namespace tellurion
