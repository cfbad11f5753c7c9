// Results for other programs. Each file appears whole or not at all.
#pragma once

#include "engine/analysis/result_raster.h"

namespace tellurion {

// A polygon for each patch of a class that is drawn, and of unknown ground.
[[nodiscard]] Result<> writeResultGeoJson(const ResultRaster& result,
                                          const std::filesystem::path& path);

// Ground overlays, with a legend on the screen, the parameters, and the sites as placemarks.
[[nodiscard]] Result<> writeResultKmz(const ResultRaster& result,
                                      const std::filesystem::path& path);

[[nodiscard]] Result<> writeResultScene(const ResultRaster& result,
                                        const std::filesystem::path& path);

}  // namespace tellurion
