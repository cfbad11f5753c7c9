// The values of options that only the command line has. Errors are of the kind kUsage.
#pragma once

#include <string_view>

#include "base/result.h"
#include "geo/bounds.h"
#include "render/picture.h"

namespace tellurion {

Result<std::string> parseText(std::string_view text);
Result<double> parseNumber(std::string_view text, double lowest, double highest);
Result<int> parseWholeNumber(std::string_view text, int lowest, int highest);
Result<Bounds> parseBounds(std::string_view text);  // West, south, east, north.
Result<std::uint32_t> parseLevel(std::string_view text);
Result<int> parseFrames(std::string_view text);
Result<double> parseRange(std::string_view text);
Result<StatedHeight> parseAltitude(std::string_view text);
Result<glm::ivec2> parseSize(std::string_view text);
Result<glm::ivec2> parsePixel(std::string_view text);
Result<Rgba> parseColour(std::string_view text);
Result<Light> parseLight(std::string_view text);
Result<Quality> parseQuality(std::string_view text);
Result<scene::Time> parseTime(std::string_view text);

}  // namespace tellurion
