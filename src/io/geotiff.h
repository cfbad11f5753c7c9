// GeoTIFF through libtiff, for jobs that would otherwise spend most of their time starting GDAL.
#pragma once

#include "base/files.h"
#include "io/rasters.h"

namespace tellurion {

// As openRasters, for one file of heights with nothing unusual about it: one band of signed or
// floating-point numbers, no scale, unit, mask or sidecar, and WGS 84 degrees, one of its UTM zones
// or the British grid. For any other file, damaged ones too, it gives nothing. The layer's mapping
// has an EPSG code, and its reductions are slow.
std::optional<RasterSet> openPlainGeoTiff(const std::string& path, const RasterOptions& options);

struct GeoTiffContents {
  enum class Type : std::uint8_t { kByte, kUnsigned16, kFloat };

  glm::ivec2 size;
  Type type;  // Its nodata is the greatest whole number, or NaN.
  ByteSpan cells;
  GridMapping mapping;        // Its `crs` is WKT, or the EPSG code of WGS 84 or of a projection.
  std::vector<Rgba> palette;  // By value, for whole numbers. May be empty.
  std::string description, unit, credit;
  std::vector<std::pair<std::string, std::string>> metadata;
};

// Compressed with Deflate.
[[nodiscard]] Result<Bytes> encodeGeoTiff(const GeoTiffContents& contents, int threads);

// A file of one cell, from which to copy the keys that GDAL gives a coordinate system.
[[nodiscard]] Result<Bytes> geoTiffOfCrs(const std::string& wkt);

}  // namespace tellurion
