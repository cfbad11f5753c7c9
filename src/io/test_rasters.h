// Generated rasters, for the tests of this module and of those above it.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace tellurion {

struct TestRaster {
  int width = 64, height = 48, bands = 1;
  std::string type = "Float32";
  std::string crs = "EPSG:4326";  // None if empty.
  // GDAL's geotransform. The built-in Earth is about 500 m high here, in Bavaria.
  std::optional<std::array<double, 6>> transform{{11, 0.001, 0, 48.2, 0, -0.001}};
  std::function<double(int x, int y, int band)> value = [](int x, int y, int) {
    return 500 + x + 2 * y;
  };
  std::vector<std::string> options;      // For gdal_translate.
  std::function<void(void* band)> edit;  // Gets the first GDALRasterBandH.
};

// The format follows from the extension. Returns the path.
std::string writeRaster(const std::filesystem::path& path, const TestRaster& raster = {});

std::string writeText(const std::filesystem::path& path, const std::string& text);
std::string readText(const std::filesystem::path& path);

// Each entry is a name and its contents.
std::string writeZip(const std::filesystem::path& path,
                     const std::vector<std::pair<std::string, std::string>>& entries);

}  // namespace tellurion
