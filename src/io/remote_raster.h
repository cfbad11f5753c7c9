#pragma once

#include <functional>
#include <optional>

#include "tiles/byte_source.h"

namespace tellurion {

// WMS or WMTS.
struct MapService {
  bool tiled = false;           // WMTS.
  std::string address;          // A URL, unless `described`.
  bool described = false;       // `address` is GDAL's XML description of the service.
  std::string layer;            // May be empty where there is only one.
  std::filesystem::path cache;  // For its pictures. May be empty.
  std::function<Result<Bytes>(const std::string& url)> fetch;  // For its capabilities.
};

// A raster that the user has named by its address. Nothing else may use the network.
struct RemoteRaster {
  std::string name;
  // One of these two is set.
  std::shared_ptr<const ByteSource> geoTiff;
  std::optional<MapService> service;
};

}  // namespace tellurion
