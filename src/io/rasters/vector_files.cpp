#include "io/rasters/vector_files.h"

#include <ogrsf_frmts.h>

#include <algorithm>

#include "base/text.h"
#include "io/rasters/gdal_setup.h"
#include "io/rasters/vector_readers.h"
#include "io/usual_rasters.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

// None of these follows a link to another file.
constexpr std::array<const char*, 7> kDrivers{"ESRI Shapefile", "GPKG", "GeoJSON", "GeoJSONSeq",
                                              "FlatGeobuf",     "OSM",  nullptr};

// Empty if the layer states none.
std::string statedCrs(OGRLayer& layer) {
  const OGRSpatialReference* system = layer.GetSpatialRef();
  // A GeoPackage has two systems that stand for none.
  if (system == nullptr || system->IsLocal() != 0 ||
      (system->GetName() != nullptr &&
       lowerCase(system->GetName()).starts_with("undefined geographic"))) {
    return {};
  }
  char* text = nullptr;
  const std::array<const char*, 2> options{"FORMAT=WKT2", nullptr};
  system->exportToWkt(&text, options.data());
  const std::unique_ptr<char, decltype(&VSIFree)> owner(text, VSIFree);
  return text != nullptr ? text : "";
}

// GDAL says WGS 84 of any GeoJSON that names no system, even if its numbers are metres.
bool isBeyondDegrees(OGRLayer& layer) {
  OGREnvelope box;
  return layer.GetSpatialRef() != nullptr && layer.GetSpatialRef()->IsGeographic() != 0 &&
         layer.GetExtent(&box) == OGRERR_NONE && std::max(-box.MinY, box.MaxY) > 360;
}

}  // namespace

FirstError::FirstError() {
  CPLPushErrorHandlerEx(
      [](CPLErr severity, CPLErrorNum, const char* text) {
        std::string& kept = *static_cast<std::string*>(CPLGetErrorHandlerUserData());
        // A link that was not followed is no damage.
        if (severity >= CE_Failure && !takeNetworkRefusal() && kept.empty()) kept = trimmed(text);
      },
      &message);
}

std::vector<std::string> vectorPartsOf(const fs::path& path) {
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

GDALDatasetUniquePtr openVectorPart(const std::string& part, const std::string& encoding) {
  CPLStringList options;
  if (!encoding.empty()) options.SetNameValue("@ENCODING", encoding.c_str());
  options.SetNameValue("@CONFIG_FILE", osmSettings());
  // The quicker index refuses nodes out of order, as editors save them.
  if (lowerCase(part).ends_with(".osm")) options.SetNameValue("@USE_CUSTOM_INDEXING", "NO");
  return GDALDatasetUniquePtr(
      GDALDataset::Open(part.c_str(), GDAL_OF_VECTOR, kDrivers.data(), options.List()));
}

tl::unexpected<Error> damagedVectors(const std::string& name, const FirstError& error) {
  if (error.message.find("SHAPE_RESTORE_SHX") != std::string::npos) {
    return fail(ErrorKind::kCorrupt,
                "{}: its .shx file is missing. A Shapefile is several files: keep the .shx, .dbf "
                "and .prj beside the .shp.",
                name);
  }
  return fail(ErrorKind::kCorrupt,
              "{}: it is damaged, incomplete or not a vector file{}. Copy or export it again.",
              name, error.message.empty() ? "" : " (" + error.message + ")");
}

Result<std::shared_ptr<const Crs>> crsOf(OGRLayer& layer, const std::string& name,
                                         const std::string& supplied) {
  const std::string stated = isBeyondDegrees(layer) ? "" : statedCrs(layer);
  if (stated.empty() && supplied.empty()) {
    return fail(ErrorKind::kInvalid,
                "{}: no coordinate system that fits its coordinates is recorded, so it cannot be "
                "placed on the globe. Name one with --crs, as in --crs EPSG:27700.",
                name);
  }
  if (auto crs = Crs::create(stated.empty() ? supplied : stated)) return crs;
  if (stated.empty()) {
    return fail(ErrorKind::kUsage,
                "--crs {}: not a coordinate system of the Earth. Give a code such as EPSG:27700.",
                supplied);
  }
  return fail(ErrorKind::kInvalid,
              "{}: its coordinate system cannot be related to WGS 84. Assign another with ogr2ogr.",
              name);
}

}  // namespace tellurion
