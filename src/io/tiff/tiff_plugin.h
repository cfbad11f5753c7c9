#pragma once

#include "io/geotiff.h"

namespace tellurion {

// These two are in the plug-in. `crsFile` is from geoTiffOfCrs, or empty for an EPSG code.
std::optional<RasterSet> openWithLibtiff(const std::string& path, const RasterOptions& options);
Result<Bytes> encodeWithLibtiff(const GeoTiffContents& contents, const Bytes& crsFile, int threads);

struct TiffPlugin {
  decltype(&openWithLibtiff) open;
  decltype(&encodeWithLibtiff) encode;
};

}  // namespace tellurion
