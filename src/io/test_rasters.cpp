#include "io/test_rasters.h"

#include <cpl_string.h>
#include <gdal.h>
#include <gdal_utils.h>
#include <ogr_srs_api.h>

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace tellurion {
namespace {

void require(bool done) {
  if (!done) throw std::runtime_error(std::string("GDAL: ") + CPLGetLastErrorMsg());
}

GDALDatasetH inMemory(const TestRaster& raster) {
  GDALDatasetH dataset =
      GDALCreate(GDALGetDriverByName("MEM"), "", raster.width, raster.height, raster.bands,
                 GDALGetDataTypeByName(raster.type.c_str()), nullptr);
  if (auto transform = raster.transform) GDALSetGeoTransform(dataset, transform->data());
  if (!raster.crs.empty()) {
    OGRSpatialReferenceH crs = OSRNewSpatialReference(nullptr);
    require(OSRSetFromUserInput(crs, raster.crs.c_str()) == OGRERR_NONE);
    OSRSetAxisMappingStrategy(crs, OAMS_TRADITIONAL_GIS_ORDER);
    GDALSetSpatialRef(dataset, crs);
    OSRRelease(crs);
  }
  std::vector<double> row(raster.width);
  for (int band = 0; band < raster.bands; ++band) {
    for (int y = 0; y < raster.height; ++y) {
      for (int x = 0; x < raster.width; ++x) row[x] = raster.value(x, y, band);
      require(GDALRasterIO(GDALGetRasterBand(dataset, band + 1), GF_Write, 0, y, raster.width, 1,
                           row.data(), raster.width, 1, GDT_Float64, 0, 0) == CE_None);
    }
  }
  if (raster.edit) raster.edit(GDALGetRasterBand(dataset, 1));
  return dataset;
}

}  // namespace

std::string writeRaster(const std::filesystem::path& path, const TestRaster& raster) {
  if (GDALGetDriverCount() == 0) GDALAllRegister();
  std::filesystem::create_directories(path.parent_path());
  CPLStringList words;
  for (const std::string& word : raster.options) words.AddString(word.c_str());
  GDALDatasetH source = inMemory(raster);
  GDALTranslateOptions* options = GDALTranslateOptionsNew(words.List(), nullptr);
  GDALDatasetH written = GDALTranslate(path.c_str(), source, options, nullptr);
  GDALTranslateOptionsFree(options);
  require(written != nullptr);
  GDALClose(written);
  GDALClose(source);
  return path.string();
}

std::string writeText(const std::filesystem::path& path, const std::string& text) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << text;
  return path.string();
}

std::string readText(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::string writeZip(const std::filesystem::path& path,
                     const std::vector<std::pair<std::string, std::string>>& entries) {
  std::filesystem::create_directories(path.parent_path());
  void* zip = CPLCreateZip(path.c_str(), nullptr);
  for (const auto& [name, contents] : entries) {
    require(CPLCreateFileInZip(zip, name.c_str(), nullptr) == CE_None);
    require(CPLWriteFileInZip(zip, contents.data(), static_cast<int>(contents.size())) == CE_None);
    require(CPLCloseFileInZip(zip) == CE_None);
  }
  require(CPLCloseZip(zip) == CE_None);
  return path.string();
}

}  // namespace tellurion
