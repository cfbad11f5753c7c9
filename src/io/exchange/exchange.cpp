#include "io/exchange/exchange.h"

#include <algorithm>

#include "io/exchange/read/importer.h"
#include "io/vectors.h"

namespace tellurion {
namespace {

struct Format : ExchangeFormat {
  Result<> (*read)(Importer&);
};

const std::vector<Format>& formats() {
  static const std::vector<Format> kFormats{
      {{"Google Earth, zipped", {".kmz"}, true}, readKmz},
      {{"Google Earth", {".kml"}, true}, readKml},
      {{"GPS exchange", {".gpx"}, true}, readGpx},
      {{"GeoJSON", {".geojson", ".json"}, true}, readGeoJson},
      {{"CSV", {".csv", ".tsv", ".txt"}, true}, readCsv},
      {{"Shapefile", {".shp", ".zip"}, true}, readWithGdal},
      {{"GeoPackage", {".gpkg"}, true}, readWithGdal},
      {{"Cesium", {".czml"}, false}, readCzml},
      {{"GeoJSON lines", {".geojsonl", ".geojsons", ".ndjson"}, false}, readGeoJson}};
  return kFormats;
}

const Format* formatOf(const std::filesystem::path& file) {
  const std::string extension = extensionOf(file);
  const auto found = std::ranges::find_if(formats(), [&](const Format& format) {
    return std::ranges::count(format.extensions, extension) > 0;
  });
  return found == formats().end() ? nullptr : &*found;
}

std::string usualExtensions(bool writable) {
  std::string list;
  for (const Format& format : formats()) {
    if (format.writable || !writable)
      list += fmt::format("{}{}", list.empty() ? "" : ", ", format.extensions[0]);
  }
  return list;
}

}  // namespace

std::span<const ExchangeFormat> exchangeFormats() {
  static const std::vector<ExchangeFormat> kPublic(formats().begin(), formats().end());
  return kPublic;
}

bool isImportable(const std::filesystem::path& file) {
  const Format* format = formatOf(file);
  std::error_code ignored;
  if (format == nullptr || std::filesystem::is_directory(file, ignored)) return false;
  return format->read != readWithGdal || holdsVectors(file);
}

Result<scene::Scene> importFile(const std::filesystem::path& file, const ImportOptions& options,
                                const WarningSink& warn) {
  const Format* format = formatOf(file);
  if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
    return fail(ErrorKind::kMissing, "{}: no such file. Check the path.", file.string());
  }
  if (format == nullptr) {
    return fail(ErrorKind::kInvalid,
                "{}: its extension is not that of a format that can be imported: {}.",
                file.string(), usualExtensions(false));
  }
  Importer importer(file, options, warn);
  return format->read(importer).and_then([&] { return importer.finish(); });
}

}  // namespace tellurion
