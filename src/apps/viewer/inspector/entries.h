// Values as the inspector and the tools' options write them, and as users type them.
#pragma once

#include <string>

#include "base/result.h"
#include "geo/coordinates.h"
#include "tiles/raster.h"

namespace tellurion::viewer {

// Without trailing zeros.
std::string decimalText(double number, int decimals);

std::string metresText(double metres);
// These two are for reading at a glance: "1.25 km", "047°".
std::string distanceText(double metres);
std::string bearingText(double degrees);
std::string areaText(double squareMetres);
std::string statedHeightText(StatedHeight height);
std::string degreesText(double degrees);
std::string speedText(double metresPerSecond);
std::string durationText(double seconds);
std::string colourText(Rgba colour);  // "#rrggbb"

// A number from `least` to `most`, which `unit` may follow.
[[nodiscard]] Result<double> parseNumber(std::string_view text, std::string_view unit, double least,
                                         double most);
[[nodiscard]] Result<int> parseCount(std::string_view text, int least, int most);
// Metres, and not negative.
[[nodiscard]] Result<double> parseDistance(std::string_view text);
// From 0 to under 360.
[[nodiscard]] Result<double> parseBearing(std::string_view text);
// Metres a second in "12", "40 km/h", "25 mph" or "8 kn".
[[nodiscard]] Result<double> parseSpeed(std::string_view text);
// Seconds in "90", "10 min" or "2 h".
[[nodiscard]] Result<double> parseDuration(std::string_view text);
// Opaque.
[[nodiscard]] Result<Rgba> parseColour(std::string_view text);

}  // namespace tellurion::viewer
