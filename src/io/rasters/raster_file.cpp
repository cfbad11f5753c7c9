#include "io/rasters/raster_file.h"

#include <gdal_priv.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "io/length_units.h"
#include "io/rasters/crs.h"
#include "io/rasters/gdal_setup.h"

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

Error whyNotOpened(const Candidate& source) {
  if (takeNetworkRefusal()) return remote(source.name);
  const std::string extension = lowerCase(std::filesystem::path(source.name).extension().string());
  const std::set<std::string> rasters{".tif", ".tiff", ".hgt", ".dt0", ".dt1", ".dt2",
                                      ".jp2", ".png",  ".jpg", ".asc", ".dem", ".vrt"};
  if (rasters.contains(extension)) return damaged(source.name);
  const std::set<std::string> headerless{".raw", ".r16", ".r32", ".bil", ".bin", ".flt"};
  if (headerless.contains(extension)) {
    return {ErrorKind::kInvalid,
            fmt::format("{}: a RAW heightmap records neither its size nor its position. Put an "
                        "ENVI or ESRI .hdr file that gives them beside it.",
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

BandLayout layoutOf(GDALDataset& dataset) {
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

// Where the header tells how long the file must be.
bool isCutShort(GDALDataset& dataset, const RasterFile& file) {
  if (file.source.path.starts_with("/vsigzip/")) return false;  // Its length is not recorded.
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

Result<RasterFile> readHeader(const Candidate& source, DatasetPool& pool) {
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
  file.bands = layoutOf(*dataset);
  readBand(*dataset->GetRasterBand(file.bands.values[0]), file);
  if (!source.packed) {
    const CPLStringList parts(dataset->GetFileList());
    for (int i = 0; i < parts.size(); ++i) file.parts.emplace_back(parts[i]);
  }
  if (takeNetworkRefusal()) return tl::unexpected(remote(source.name));
  if (file.blockSize.x < 1 || file.blockSize.y < 1 || isCutShort(*dataset, file)) {
    return tl::unexpected(damaged(source.name));
  }
  return file;
}

Error unreadable(const RasterFile& file) {
  if (takeNetworkRefusal()) return remote(file.source.name);
  if (file.format != "Virtual Raster") return damaged(file.source.name);
  return {ErrorKind::kCorrupt,
          fmt::format("{}: a file that it refers to is missing, damaged or not a local raster. "
                      "Check the sources that it names.",
                      file.source.name)};
}

}  // namespace tellurion
