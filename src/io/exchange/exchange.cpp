#include "io/exchange/exchange.h"

#include <algorithm>

#include "base/file_start.h"
#include "base/text.h"
#include "io/exchange/read/cot_reader.h"
#include "io/exchange/read/importer.h"
#include "io/exchange/read/log_reader.h"
#include "io/exchange/write/cot_writer.h"
#include "io/exchange/write/exporter.h"
#include "io/satellites/elements_file.h"
#include "io/tables/table_layout.h"
#include "io/tables/text_file.h"
#include "io/vectors.h"
#include "scene/scene_file.h"

namespace tellurion {
namespace {

constexpr std::size_t kBytesToJudgeBy = 1 << 16;

struct Format : ExchangeFormat {
  Result<> (*read)(Importer&);
  Result<> (*write)(Exporter&) = nullptr;
};

const std::vector<Format>& formats() {
  static const std::vector<Format> kFormats{
      {{"Google Earth, zipped", {".kmz"}, true}, readKmz, writeKml},
      {{"Google Earth", {".kml"}, true}, readKml, writeKml},
      {{"GPS exchange", {".gpx"}, true}, readGpx, writeGpx},
      {{"GeoJSON", {".geojson", ".json"}, true}, readGeoJson, writeGeoJson},
      {{"CSV", {".csv", ".tsv", ".txt"}, true}, readCsv, writeCsv},
      {{"Shapefile", {".shp", ".zip"}, true}, readWithGdal, writeTables},
      {{"GeoPackage", {".gpkg"}, true}, readWithGdal, writeTables},
      {{"TAK data package", {".dpk"}, true}, readDataPackage, writeDataPackage},
      {{"Cursor-on-Target", {".cot"}, true}, readCot, writeCot},
      {{"Log of a feed", {".nmea", ".nma", ".ais", ".sbs", ".jsonl", ".log"}, false}, readLog},
      {{"Satellites' elements", {kElementsExtensions.begin(), kElementsExtensions.end()}, false},
       readElements},
      {{"Cesium", {".czml"}, false}, readCzml},
      {{"GeoJSON lines", {".geojsonl", ".geojsons", ".ndjson"}, false}, readGeoJson}};
  return kFormats;
}

const Format* formatOf(const std::filesystem::path& file) {
  const bool isTak = lowerCase(file.filename().string()).ends_with(".tak.zip");
  const std::string extension = isTak ? ".dpk" : extensionOf(file);
  const auto found = std::ranges::find_if(formats(), [&](const Format& format) {
    return std::ranges::count(format.extensions, extension) > 0;
  });
  return found == formats().end() ? nullptr : &*found;
}

// Logs are saved under any name, and elements under those of other formats.
const Format* importFormatOf(const std::filesystem::path& file) {
  const std::string extension = extensionOf(file);
  const bool mayBeElements = extension.empty() || extension == ".json" || extension == ".csv" ||
                             extension == ".tsv" || extension == ".txt";
  if (mayBeElements && fileHoldsElements(file)) return formatOf("any.tle");
  if (extension == ".zip" && isDataPackage(file)) return formatOf("any.dpk");
  if (extension == ".xml" && holdsEvents(file)) return formatOf("any.cot");
  return holdsLog(file) ? formatOf("any.log") : formatOf(file);
}

// Grids of heights are saved under this extension too.
bool startsWithTable(const std::filesystem::path& file) {
  const std::string start = startOfFile(file, kBytesToJudgeBy);
  return findLayout(decodedText(start, "").value_or(start), {}).has_value();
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
  const Format* format = importFormatOf(file);
  std::error_code ignored;
  if (format == nullptr || std::filesystem::is_directory(file, ignored)) return false;
  if (format->read == readLog || format->read == readElements) return true;
  if (extensionOf(file) == ".txt") return startsWithTable(file);
  return format->read != readWithGdal || holdsVectors(file);
}

Result<scene::Scene> importFile(const std::filesystem::path& file, const ImportOptions& options,
                                const WarningSink& warn) {
  const Format* format = importFormatOf(file);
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

std::vector<std::filesystem::path> filesOfImport(const std::filesystem::path& file) {
  std::vector files{file};
  const Format* format = formatOf(file);
  std::vector<std::string> sidecars;
  if (format != nullptr && format->read == readCsv) sidecars = {".prj"};
  if (extensionOf(file) == ".shp") {
    sidecars = {".shx", ".dbf", ".prj", ".cpg", ".fields", ".SHX", ".DBF", ".PRJ", ".CPG"};
  }
  for (const std::string& sidecar : sidecars)
    files.push_back(std::filesystem::path(file).replace_extension(sidecar));
  return files;
}

Result<> checkExportable(const std::filesystem::path& file) {
  if (const Format* format = formatOf(file); format != nullptr && format->writable) return {};
  return fail(ErrorKind::kUsage,
              "{}: its extension is not that of a format that can be written: {}, {}.",
              file.string(), usualExtensions(true), scene::kSceneExtension);
}

Result<> refuseToOverwrite(const std::filesystem::path& output,
                           std::span<const std::filesystem::path> inputs) {
  std::error_code ignored;
  const auto isOutput = [&](const std::filesystem::path& input) {
    return std::filesystem::equivalent(input, output, ignored);
  };
  if (std::ranges::none_of(inputs, isOutput)) return {};
  return fail(ErrorKind::kInvalid,
              "{}: it is an input, and an input is never overwritten. Choose another name.",
              output.string());
}

Result<> exportFile(const scene::Scene& scene, const std::filesystem::path& file,
                    const ExportOptions& options, const WarningSink& warn) {
  if (const Result<> known = checkExportable(file); !known) return failure(known);
  const auto write = formatOf(file)->write;
  if (scene.settings.home.name != kEarth && write != writeCsv && write != writeGeoJson) {
    return fail(ErrorKind::kUsage,
                "{}: this format places things on the Earth, and these lie on {}. Write .csv or "
                ".geojson, or save a .tellurion scene.",
                file.string(), scene.settings.home.name);
  }
  Exporter exporter(scene, file, options);
  return write(exporter).map([&] { exporter.tell(warn); });
}

}  // namespace tellurion
