// Users' vector files, as vector tiles.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "tiles/tile_store.h"

namespace tellurion {

struct VectorFile {
  // Mapbox vector tiles, not gzipped, from zoom 0. They are cut when they are read.
  std::shared_ptr<const TileStore> tiles;
  std::string format, crs, credit;
  std::size_t features = 0;
  std::vector<std::filesystem::path> files;  // All that are read, sidecars included.
};

// Whether this is for openVectors: an OSM extract, a Shapefile (or a zip or a folder of them),
// GeoJSON, FlatGeobuf, or a GeoPackage with features. Loads GDAL only to look into a zip or a
// GeoPackage.
bool holdsVectors(const std::filesystem::path& path);

// Reads the whole file into memory. `crs` supplies what it leaves out. Never uses the network.
[[nodiscard]] Result<VectorFile> openVectors(const std::filesystem::path& path,
                                             const std::string& crs, const WarningSink& warn);

}  // namespace tellurion
