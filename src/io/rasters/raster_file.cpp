#include "io/rasters/raster_file.h"

#include <gdal_priv.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "io/length_units.h"
#include "io/models/model_file.h"
#include "io/rasters/crs.h"
#include "io/rasters/gdal_setup.h"
#include "io/rasters/raw_heightmap.h"
#include "io/rasters/remote_file.h"

namespace tellurion {
namespace {

std::string textOf(const char* text) {
  return text != nullptr ? text : "";
}

Error damaged(const std::string& name) {
  return {ErrorKind::kCorrupt,
          fmt::format("{}: the file is damaged or cut short. Copy or download it again.", name)};
}

Error remote(const std::string& name) {
  return {ErrorKind::kInvalid,
          fmt::format("{}: it refers to data on the network, which is not followed. Download that "
                      "data, and give the files.",
                      name)};
}

std::optional<Error> serverFault(const Candidate& source) {
  if (!source.service) return source.remote ? takeRemoteFault() : std::nullopt;
  return Error{ErrorKind::kUnavailable,
               fmt::format("{}: the service does not send its pictures. Check the connection and "
                           "the layer, and try again.",
                           source.name)};
}

Error whyNotOpened(const Candidate& source) {
  if (const auto fault = serverFault(source)) return *fault;
  if (takeNetworkRefusal()) return remote(source.name);
  const std::string extension = extensionOf(source.name);
  const std::set<std::string> rasters{".tif", ".tiff", ".hgt", ".dt0", ".dt1", ".dt2",
                                      ".jp2", ".png",  ".jpg", ".asc", ".dem", ".vrt"};
  if (extension == ".asc") {
    return {ErrorKind::kCorrupt,
            damaged(source.name).message +
                " An ASCII grid has ncols on its first line, and spaces between its numbers."};
  }
  if (rasters.contains(extension)) return damaged(source.name);
  if (isForeignModelFile(source.name)) {
    return {
        ErrorKind::kUsage,
        fmt::format("{}: models are read only as glTF or OBJ. Export it as glTF 2.", source.name)};
  }
  if (extension == ".lua") {
    return {ErrorKind::kUsage,
            fmt::format("{0}: a script is not an input. Run it with: tellurion script {0}",
                        source.name)};
  }
  if (isRawHeightmap(source)) {
    return {ErrorKind::kInvalid,
            fmt::format("{}: a RAW heightmap records neither its size nor its position. Give it "
                        "by name with --raw-size and --raw-bounds, or put its .hdr file beside it.",
                        source.name)};
  }
  return {ErrorKind::kUsage,
          fmt::format("{}: this is not a raster in a known format, or is a damaged one. Give a "
                      "GeoTIFF or another local raster, a zip, or a folder.",
                      source.name)};
}

Error withoutBands(const Candidate& source, GDALDataset& dataset) {
  const char* part = dataset.GetMetadataItem("SUBDATASET_1_NAME", "SUBDATASETS");
  if (part == nullptr) return {ErrorKind::kInvalid, source.name + ": the file holds no raster."};
  return {ErrorKind::kInvalid,
          fmt::format("{}: the file holds several rasters, which gdalinfo lists. Name one, such as "
                      "'{}'.",
                      source.name, part)};
}

void readPosition(GDALDataset& dataset, RasterFile& file) {
  const OGRSpatialReference* crs = dataset.GetSpatialRef();
  Affine affine{};
  // Some drivers report the identity where there is none.
  if (dataset.GetGeoTransform(affine.data()) == CE_None && affine != Affine{0, 1, 0, 0, 0, 1}) {
    file.affine = affine;
  } else {
    crs = dataset.GetGCPSpatialRef();
    for (int i = 0; i < dataset.GetGCPCount(); ++i) {
      const GDAL_GCP& point = dataset.GetGCPs()[i];
      file.controlPoints.push_back(
          {{point.dfGCPPixel, point.dfGCPLine}, {point.dfGCPX, point.dfGCPY}});
    }
  }
  if (crs == nullptr || crs->IsEmpty() || crs->IsLocal() != 0) return;
  file.crs = wktOf(*crs);
}

BandLayout layoutOf(GDALDataset& dataset, const std::vector<int>& chosen) {
  BandLayout layout;
  std::array<int, 3> tagged{};
  for (int band = 1; band <= dataset.GetRasterCount(); ++band) {
    const GDALColorInterp meaning = dataset.GetRasterBand(band)->GetColorInterpretation();
    if (meaning == GCI_AlphaBand && band > 1) {
      layout.alpha = band;
      continue;
    }
    if (meaning >= GCI_RedBand && meaning <= GCI_BlueBand) tagged[meaning - GCI_RedBand] = band;
    layout.values.push_back(band);
  }
  // Colour is often tagged as grey with extra bands.
  layout.values.resize(layout.values.size() >= 3 ? 3 : 1);
  if (std::count(tagged.begin(), tagged.end(), 0) == 0) {
    layout.values.assign(tagged.begin(), tagged.end());
  }
  if (!chosen.empty()) layout.values = chosen;
  if (std::ranges::count(chosen, layout.alpha) > 0) layout.alpha = 0;
  GDALRasterBand& first = *dataset.GetRasterBand(layout.values[0]);
  if (first.GetRasterDataType() == GDT_Byte) layout.type = SampleType::kByte;
  if (first.GetRasterDataType() == GDT_UInt16) layout.type = SampleType::kUnsigned16;
  layout.paletted = layout.values.size() == 1 && first.GetColorTable() != nullptr;
  return layout;
}

void readBand(GDALRasterBand& band, RasterFile& file) {
  band.GetBlockSize(&file.blockSize.x, &file.blockSize.y);
  for (int i = 0; i < band.GetOverviewCount(); ++i) {
    GDALRasterBand* overview = band.GetOverview(i);
    if (overview == nullptr) break;
    file.overviews.emplace_back(overview->GetXSize(), overview->GetYSize());
  }
  int hasNodata = 0;
  const double nodata = band.GetNoDataValue(&hasNodata);
  if (hasNodata != 0) file.nodata = static_cast<float>(nodata);
  file.masked = (band.GetMaskFlags() & (GMF_PER_DATASET | GMF_ALPHA)) == GMF_PER_DATASET;
  file.scale = band.GetScale();
  file.offset = band.GetOffset();
  file.metresPerUnit = metresPerUnit(trimmed(textOf(band.GetUnitType())));
  for (int i = 0; file.bands.paletted && i < band.GetColorTable()->GetColorEntryCount(); ++i) {
    const GDALColorEntry& entry = *band.GetColorTable()->GetColorEntry(i);
    const auto byte = [](short value) { return static_cast<std::uint8_t>(value); };
    file.palette.push_back({byte(entry.c1), byte(entry.c2), byte(entry.c3), byte(entry.c4)});
  }
}

bool endsBefore(const std::string& path, double bytes) {
  VSIStatBufL status;
  return VSIStatL(path.c_str(), &status) == 0 && static_cast<double>(status.st_size) < bytes;
}

// Through a VRT, rows cannot be approached gently (see decoding.cpp), so the numbers in its ASCII
// grids are counted, for as many files as is quick.
bool hasShortTextGrid(const RasterFile& file) {
  std::int64_t budget = 128 << 20;
  for (const std::string& part : file.parts) {
    std::error_code error;
    if (extensionOf(part) != ".asc") continue;
    const auto size = static_cast<std::int64_t>(std::filesystem::file_size(part, error));
    if (error) continue;
    budget -= size;
    if (budget < 0) continue;
    const GDALDatasetUniquePtr grid(GDALDataset::Open(part.c_str(), GDAL_OF_RASTER));
    std::int64_t words = 0;
    bool inWord = false;
    for (const std::uint8_t byte : readFile(part).value_or(Bytes())) {
      words += !std::exchange(inWord, byte > ' ') && inWord ? 1 : 0;
    }
    if (grid && words < std::int64_t{grid->GetRasterXSize()} * grid->GetRasterYSize()) return true;
  }
  return false;
}

// Where the header tells how long the file must be.
bool isCutShort(GDALDataset& dataset, const RasterFile& file) {
  if (file.source.path.starts_with("/vsigzip/")) return false;  // Its length is not recorded.
  if (file.format == "Virtual Raster") return hasShortTextGrid(file);
  if (file.format == "GeoTIFF") {
    GDALRasterBand& band = *dataset.GetRasterBand(dataset.GetRasterCount());
    const glm::ivec2 last = (file.size - 1) / file.blockSize;
    const auto item = [&](const char* what) {
      const std::string key = fmt::format("BLOCK_{}_{}_{}", what, last.x, last.y);
      return numberIn(textOf(band.GetMetadataItem(key.c_str(), "TIFF"))).value_or(0);
    };
    return endsBefore(file.source.path, item("OFFSET") + item("SIZE"));
  }
  GDALDataset::RawBinaryLayout raw;
  if (!dataset.GetRawBinaryLayout(raw) || raw.osRawFilename.empty()) return false;
  return endsBefore(raw.osRawFilename, static_cast<double>(raw.nImageOffset) +
                                           file.cells() * dataset.GetRasterCount() *
                                               GDALGetDataTypeSizeBytes(raw.eDataType));
}

}  // namespace

Result<RasterFile> readHeader(const Candidate& source, const RasterSettings& settings,
                              DatasetPool& pool) {
  takeRemoteFault();
  takeNetworkRefusal();
  const DatasetPool::Lease dataset = pool.lease(source.path);
  if (!dataset) return tl::unexpected(whyNotOpened(source));
  if (dataset->GetRasterCount() == 0) return tl::unexpected(withoutBands(source, *dataset));

  RasterFile file{.source = source};
  file.format = textOf(dataset->GetDriver()->GetMetadataItem(GDAL_DMD_LONGNAME));
  file.credit = trimmed(textOf(dataset->GetMetadataItem("TIFFTAG_COPYRIGHT")));
  file.size = {dataset->GetRasterXSize(), dataset->GetRasterYSize()};
  const std::set<std::string> streams{"PNG", "JPEG",    "WEBP",           "GIF",  "BIGGIF",
                                      "XYZ", "AAIGrid", "GRASSASCIIGrid", "GSAG", "USGSDEM"};
  file.sequential = source.packed || streams.contains(dataset->GetDriverName());
  readPosition(*dataset, file);
  // A choice for all inputs is not meant for the DEMs among them.
  const std::vector<int> chosen =
      dataset->GetRasterCount() > 1 ? settings.bands : std::vector<int>();
  if (!chosen.empty() && std::ranges::max(chosen) > dataset->GetRasterCount()) {
    return fail(ErrorKind::kInvalid, "{}: it has {} bands. Give --bands from 1 to {}.", source.name,
                dataset->GetRasterCount(), dataset->GetRasterCount());
  }
  file.bands = layoutOf(*dataset, chosen);
  if (source.raw) file.format = "RAW heightmap";
  if (settings.nodata) file.nodata = static_cast<float>(*settings.nodata);
  readBand(*dataset->GetRasterBand(file.bands.values[0]), file);
  if (dataset->GetRasterCount() == 1) {
    file.overlay = overlayClassesIn(textOf(dataset->GetMetadataItem(kOverlayColoursKey)));
    file.bands.paletted |= !file.overlay.empty();
  }
  if (!source.packed && !source.remote) {
    const CPLStringList parts(dataset->GetFileList());
    for (int i = 0; i < parts.size(); ++i) file.parts.emplace_back(parts[i]);
  }
  if (takeNetworkRefusal()) return tl::unexpected(remote(source.name));
  if (file.blockSize.x < 1 || file.blockSize.y < 1 || isCutShort(*dataset, file)) {
    return tl::unexpected(unreadable(file));
  }
  return file;
}

Error unreadable(const RasterFile& file) {
  if (const auto fault = serverFault(file.source)) return *fault;
  if (takeNetworkRefusal()) return remote(file.source.name);
  if (file.format != "Virtual Raster") return damaged(file.source.name);
  return {ErrorKind::kCorrupt,
          fmt::format("{}: a file that it refers to is missing, damaged or not a local raster. "
                      "Check the sources that it names.",
                      file.source.name)};
}

}  // namespace tellurion
