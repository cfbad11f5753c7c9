#pragma once

#include <filesystem>
#include <vector>

#include "base/result.h"
#include "geo/coordinates.h"

namespace tellurion {

// The positions in a CSV file, whose columns are found by their usual names. A row that has none
// is left out, and `warn` hears of its line.
[[nodiscard]] Result<std::vector<LatLon>> readPoints(const std::filesystem::path& path,
                                                     const WarningSink& warn);

}  // namespace tellurion
