#pragma once

#include "engine/analysis/result_raster.h"

namespace tellurion {

// Of its own cells, counted from its window's corner.
GridMapping mappingOf(const ResultRaster& result);

// On the ground's own grid, with the legend as a colour table if the cells are whole numbers.
[[nodiscard]] Result<> writeResultGeoTiff(const ResultRaster& result,
                                          const std::filesystem::path& path);

}  // namespace tellurion
