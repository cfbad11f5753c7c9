#include <ogrsf_frmts.h>

#include <algorithm>

#include "base/text.h"
#include "io/rasters/gdal_setup.h"
#include "io/rasters/vector_readers.h"
#include "io/usual_rasters.h"
#include "vector/schema.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

// None of these follows a link to another file.
constexpr std::array<const char*, 7> kDrivers{"ESRI Shapefile", "GPKG", "GeoJSON", "GeoJSONSeq",
                                              "FlatGeobuf",     "OSM",  nullptr};

// Keeps the first error that GDAL raises on this thread.
class FirstError {
 public:
  FirstError() {
    CPLPushErrorHandlerEx(
        [](CPLErr severity, CPLErrorNum, const char* text) {
          std::string& kept = *static_cast<std::string*>(CPLGetErrorHandlerUserData());
          // A link that was not followed is no damage.
          if (severity >= CE_Failure && !takeNetworkRefusal() && kept.empty()) kept = trimmed(text);
        },
        &message);
  }
  ~FirstError() { CPLPopErrorHandler(); }
  FirstError(const FirstError&) = delete;
  FirstError& operator=(const FirstError&) = delete;

  std::string message;
};

// What GDAL is to open: the file, or each Shapefile in a zip or a folder without rasters.
std::vector<std::string> partsOf(const fs::path& path) {
  std::error_code ignored;
  const std::string whole = fs::absolute(path, ignored).string();
  const bool isZip = extensionOf(path) == ".zip";
  if (!isZip && !fs::is_directory(path, ignored)) return {whole};
  const std::string folder = isZip ? "/vsizip/{" + whole + "}" : whole;
  const CPLStringList entries(isZip ? VSIReadDirRecursive(folder.c_str())
                                    : VSIReadDir(folder.c_str()));
  std::vector<std::string> parts;
  for (int i = 0; i < entries.size(); ++i) {
    const std::string entry = lowerCase(entries[i]);
    if (isUsualRaster(entry)) return {};
    if (entry.ends_with(".shp") && !entry.starts_with("__macosx/")) {
      parts.push_back(folder + '/' + entries[i]);
    }
  }
  std::ranges::sort(parts);
  return parts;
}

GDALDatasetUniquePtr open(const std::string& part) {
  CPLStringList options;
  options.SetNameValue("@CONFIG_FILE", osmSettings());
  // The quicker index refuses nodes out of order, as editors save them.
  if (lowerCase(part).ends_with(".osm")) options.SetNameValue("@USE_CUSTOM_INDEXING", "NO");
  return GDALDatasetUniquePtr(
      GDALDataset::Open(part.c_str(), GDAL_OF_VECTOR, kDrivers.data(), options.List()));
}

bool holdsVectorsByGdal(const fs::path& path) {
  startGdal();
  const std::vector<std::string> parts = partsOf(path);
  if (parts.empty()) return false;
  if (lowerCase(parts[0]).ends_with(".shp")) return true;
  const GDALDatasetUniquePtr dataset = open(parts[0]);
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
  for (const std::string& part : partsOf(path)) {
    FirstError error;
    const GDALDatasetUniquePtr dataset = open(part);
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
    if (!dataset || !error.message.empty()) {
      return fail(ErrorKind::kCorrupt,
                  "{}: it is damaged, incomplete or not a vector file{}. Copy or export it again.",
                  name, error.message.empty() ? "" : " (" + error.message + ")");
    }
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
