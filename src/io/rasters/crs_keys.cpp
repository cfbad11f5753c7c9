#include <gdal_priv.h>

#include <atomic>

#include "io/geotiff.h"
#include "io/rasters/gdal_setup.h"

namespace tellurion {
namespace {

Result<Bytes> geoTiffWithGdal(const std::string& wkt) {
  startGdal();
  static std::atomic<int> made = 0;
  const std::string path = fmt::format("/vsimem/crs-{}.tif", made++);
  GDALDriver* driver = GetGDALDriverManager()->GetDriverByName("GTiff");
  if (const GDALDatasetUniquePtr file{driver->Create(path.c_str(), 1, 1, 1, GDT_Byte, nullptr)}) {
    file->SetProjection(wkt.c_str());
  }
  VSIUnlink((path + ".aux.xml").c_str());
  vsi_l_offset size = 0;
  GByte* data = VSIGetMemFileBuffer(path.c_str(), &size, TRUE);
  if (data == nullptr) return fail(ErrorKind::kUnavailable, "GDAL cannot write a GeoTIFF.");
  Bytes bytes(data, data + size);
  CPLFree(data);
  return bytes;
}

}  // namespace

extern "C" {
[[gnu::visibility("default")]] decltype(&geoTiffOfCrs) tellurionGeoTiffOfCrs = geoTiffWithGdal;
}

}  // namespace tellurion
