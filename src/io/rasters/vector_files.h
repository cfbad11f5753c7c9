// Opens users' vector files, for drawing as a map and for importing as items.
#pragma once

#include <gdal_priv.h>

#include <filesystem>

#include "base/result.h"
#include "io/rasters/crs.h"

namespace tellurion {

// Keeps the first error that GDAL raises on this thread.
class FirstError {
 public:
  FirstError();
  ~FirstError() { CPLPopErrorHandler(); }
  FirstError(const FirstError&) = delete;
  FirstError& operator=(const FirstError&) = delete;

  std::string message;
};

// What GDAL is to open: the file, or each Shapefile in a zip or a folder without rasters.
std::vector<std::string> vectorPartsOf(const std::filesystem::path& path);

// `encoding` is for a Shapefile, and outranks what that states.
GDALDatasetUniquePtr openVectorPart(const std::string& part, const std::string& encoding = {});

[[nodiscard]] tl::unexpected<Error> damagedVectors(const std::string& name,
                                                   const FirstError& error);

// `supplied` stands in if the layer states none that fits. `name` is the file's.
[[nodiscard]] Result<std::shared_ptr<const Crs>> crsOf(OGRLayer& layer, const std::string& name,
                                                       const std::string& supplied);

}  // namespace tellurion
