#pragma once

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/files.h"

namespace tellurion {

// By its name alone.
inline bool isUsualRaster(const std::filesystem::path& file) {
  constexpr std::array<std::string_view, 12> kExtensions{".tif", ".tiff", ".asc", ".hgt",
                                                         ".vrt", ".img",  ".jp2", ".dem",
                                                         ".bil", ".dt1",  ".dt2", ".adf"};
  return std::ranges::count(kExtensions, extensionOf(file)) > 0;
}

}  // namespace tellurion
