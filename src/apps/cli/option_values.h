// The values of options that only the command line has. Errors are of the kind kUsage.
#pragma once

#include <string_view>

#include "base/result.h"
#include "render/picture.h"

namespace tellurion {

Result<double> parseNumber(std::string_view text, double lowest, double highest);
Result<int> parseFrames(std::string_view text);
Result<double> parseRange(std::string_view text);
Result<StatedHeight> parseAltitude(std::string_view text);
Result<glm::ivec2> parseSize(std::string_view text);
Result<glm::ivec2> parsePixel(std::string_view text);
Result<Rgba> parseColour(std::string_view text);
Result<Light> parseLight(std::string_view text);
Result<Quality> parseQuality(std::string_view text);

}  // namespace tellurion
