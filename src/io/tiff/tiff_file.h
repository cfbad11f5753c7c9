#pragma once

#include <tiffio.h>

#include <memory>

#include "base/files.h"
#include "io/grid_mapping.h"

namespace tellurion {

// The tags of GeoTIFF 1.1 (OGC 19-008r4), and GDAL's two.
inline constexpr std::uint32_t kPixelScaleTag = 33550, kTiePointsTag = 33922,
                               kTransformationTag = 34264, kGeoKeysTag = 34735,
                               kGeoNumbersTag = 34736, kGeoTextTag = 34737, kMetadataTag = 42112,
                               kNodataTag = 42113;
inline constexpr std::uint16_t kModelKey = 1024, kRasterKey = 1025, kGeographicKey = 2048,
                               kProjectedKey = 3072;
inline constexpr std::uint16_t kProjectedModel = 1, kGeographicModel = 2, kPixelIsArea = 1;
inline constexpr int kWgs84Code = 4326;

inline constexpr std::size_t kMostClassicBytes = 4'000'000'000;

// libtiff's handle, which prints nothing. For one thread at a time.
class TiffFile {
 public:
  // They are null if that fails. `bytes` outlasts the file. `mode` is as for TIFFOpen.
  static std::unique_ptr<TiffFile> read(const std::string& path);
  static std::unique_ptr<TiffFile> inMemory(Bytes& bytes, const char* mode);
  // A BigTIFF, if so many bytes need one.
  static std::unique_ptr<TiffFile> create(const std::string& path, std::uint64_t bytes);

  TiffFile() = default;
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;
  ~TiffFile();

  TIFF* get() const { return tiff_; }

  // 0 if it has none.
  template <class Number>
  Number number(std::uint32_t tag) const {
    Number value = 0;
    TIFFGetFieldDefaulted(tiff_, tag, &value);
    return value;
  }
  // These are empty if it has none of that type.
  std::vector<double> doubles(std::uint32_t tag) const;
  std::vector<std::uint16_t> shorts(std::uint32_t tag) const;
  std::string text(std::uint32_t tag) const;

 private:
  template <class Value>
  std::vector<Value> values(std::uint32_t tag, TIFFDataType type) const;

  TIFF* tiff_ = nullptr;
  Bytes* bytes_ = nullptr;
  std::size_t position_ = 0;
};

// `crsFile` is from geoTiffOfCrs, or empty for an EPSG code. False if GeoTIFF cannot hold the CRS.
bool setMapping(TIFF* tiff, const GridMapping& mapping, const Bytes& crsFile);

}  // namespace tellurion
