#include <ogrsf_frmts.h>

#include <algorithm>

#include "base/text.h"
#include "io/rasters/gdal_setup.h"
#include "io/rasters/vector_files.h"
#include "io/rasters/vector_readers.h"
#include "vector/schema.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

bool holdsVectorsByGdal(const fs::path& path) {
  startGdal();
  const std::vector<std::string> parts = vectorPartsOf(path);
  if (parts.empty()) return false;
  if (lowerCase(parts[0]).ends_with(".shp")) return true;
  const GDALDatasetUniquePtr dataset = openVectorPart(parts[0]);
  for (int i = 0; dataset && i < dataset->GetLayerCount(); ++i) {
    if (dataset->GetLayer(i)->GetGeomType() != wkbNone) return true;
  }
  return false;
}

Result<VectorFile> openWithGdal(const fs::path& path, const std::string& crs,
                                const WarningSink& warn) {
  startGdal();
  const std::string name = path.string();
  std::error_code ignored;
  if (!fs::exists(path, ignored)) return fail(ErrorKind::kMissing, "{}: no such file.", name);
  VectorFile file{.files = {fs::absolute(path, ignored)}};
  FeatureSet features;
  for (const std::string& part : vectorPartsOf(path)) {
    FirstError error;
    const GDALDatasetUniquePtr dataset = openVectorPart(part);
    if (dataset) {
      file.format = dataset->GetDriverName();
      const CPLStringList read(dataset->GetFileList());
      for (int i = 0; i < read.size(); ++i) file.files.emplace_back(read[i]);
      if (file.format == "OSM") {
        features = readOsm(*dataset);
        file.crs = "WGS 84";
        file.credit = "© OpenStreetMap contributors";
      } else {
        Result<std::string> system = readLayers(*dataset, name, crs, warn, features);
        if (!system) return failure(system);
        file.crs = std::move(*system);
      }
    }
    if (!dataset || !error.message.empty()) return damagedVectors(name, error);
  }
  if (features.features.empty()) {
    return fail(ErrorKind::kInvalid, "{}: it has nothing to draw. Leave it out.", name);
  }
  file.features = std::ranges::count_if(features.features, [](const auto& feature) {
    return feature.layer != kNamesLayer && feature.layer != kExtractLayer;
  });
  file.tiles = tilesOfFeatures(std::move(features), name);
  return file;
}

}  // namespace

extern "C" {
[[gnu::visibility("default")]] decltype(&holdsVectors) tellurionHoldsVectors = holdsVectorsByGdal;
[[gnu::visibility("default")]] decltype(&openVectors) tellurionOpenVectors = openWithGdal;
}

}  // namespace tellurion
