#include "io/rasters/gdal_setup.h"

#include <cpl_http.h>
#include <gdal_priv.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>
#include <string_view>
#include <utility>

#include "base/text.h"

namespace tellurion {
namespace {

constexpr GIntBig kBlockCacheBytes = 96 << 20, kBulkBlockCacheBytes = 4 << 20;

thread_local bool networkRefused = false;
thread_local NetworkPermit* permit = nullptr;

void refuse() {
  networkRefused = true;
  CPLError(CE_Failure, CPLE_AppDefined, "The network is not used.");
}

// Every virtual file system but the local ones is replaced by one that has no files.
void closeRemoteFileSystems() {
  const std::set<std::string_view> local{"/vsimem/", "/vsizip/",     "/vsigzip/",  "/vsitar/",
                                         "/vsi7z/",  "/vsisubfile/", "/vsisparse/"};
  // GDAL keeps pointers to these names.
  static CPLStringList prefixes(VSIGetFileSystemsPrefixes());
  prefixes.AddString("/vsicurl?");  // Installed, but not listed.
  VSIFilesystemPluginCallbacksStruct* empty = VSIAllocFilesystemPluginCallbacksStruct();
  empty->open = [](void*, const char*, const char*) -> void* {
    refuse();
    return nullptr;
  };
  empty->stat = [](void*, const char*, VSIStatBufL*, int) {
    refuse();
    return -1;
  };
  for (int i = 0; i < prefixes.size(); ++i) {
    if (!local.contains(prefixes[i])) VSIInstallPluginHandler(prefixes[i], empty);
  }
  VSIFreeFilesystemPluginCallbacksStruct(empty);
}

// GDAL's WMS driver would read local files, if capabilities named them as tiles.
Result<Bytes> fetchCapabilities(const char* url) {
  auto body = permit->service->fetch(url);
  if (!body) return body;
  if (lowerCase(std::string(body->begin(), body->end())).find("\"file:") != std::string::npos) {
    return fail(ErrorKind::kInvalid,
                "The map service refers to local files, which is not followed.");
  }
  return body;
}

CPLHTTPResult* fetchIfPermitted(const char* url, CSLConstList, GDALProgressFunc, void*,
                                CPLHTTPFetchWriteFunc, void*, void*) {
  auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  if (permit == nullptr) {
    refuse();
  } else if (const Result<Bytes> body = fetchCapabilities(url); !body) {
    permit->fault = body.error();
  } else {
    result->nStatus = 0;
    result->nDataLen = static_cast<int>(body->size());
    result->pabyData = static_cast<GByte*>(CPLCalloc(body->size() + 1, 1));
    std::ranges::copy(*body, result->pabyData);
  }
  return result;
}

// These drivers have a client of their own, so it is their opening that is guarded.
template <int kWhich>
void requirePermit(GDALDriver& driver) {
  static const auto kOpen = driver.pfnOpen;
  driver.pfnOpen = [](GDALOpenInfo* file) { return permit != nullptr ? kOpen(file) : nullptr; };
}

// The netCDF library fetches URLs by itself. GDAL gives up on a name at the first
// driver that raises an error, so this one, tried first, keeps URLs from it.
GDALDriver* makeUrlGuard() {
  auto* guard = new GDALDriver;
  guard->SetDescription("TellurionOffline");
  guard->SetMetadataItem(GDAL_DCAP_RASTER, "YES");
  guard->pfnOpen = [](GDALOpenInfo* file) -> GDALDataset* {
    // HDF5 names a file's parts as HDF5:"file"://part.
    const std::string_view name = file->pszFilename;
    const std::size_t scheme = name.find("://");
    if (scheme != std::string_view::npos && !name.starts_with("HDF5:") && permit == nullptr)
      refuse();
    return nullptr;
  };
  return guard;
}

// Web services, databases and the ECW and FITS libraries have clients of their own. Of the vector
// drivers, only those that follow no links are kept.
bool readsLocalFiles(GDALDriver& driver) {
  const std::set<std::string_view> vectors{"ESRI Shapefile", "GeoJSON", "GeoJSONSeq",
                                           "FlatGeobuf",     "OSM",     "SQLite"};
  const std::set<std::string_view> remote{
      "WCS",           "HTTP",      "OGCAPI", "DAAS",    "EEDAI", "PLMOSAIC", "PLSCENES", "NGW",
      "PostGISRaster", "GeoRaster", "TileDB", "JPIPKAK", "DODS",  "ECW",      "FITS"};
  const std::string_view name = driver.GetDescription();
  return vectors.contains(name) ||
         (driver.GetMetadataItem(GDAL_DCAP_RASTER) != nullptr && !remote.contains(name));
}

void registerLocalDrivers() {
  GDALAllRegister();
  GDALDriverManager& manager = *GetGDALDriverManager();
  std::vector<GDALDriver*> drivers;
  while (manager.GetDriverCount() > 0) {
    drivers.push_back(manager.GetDriver(0));
    manager.DeregisterDriver(drivers.back());
  }
  manager.RegisterDriver(makeUrlGuard());
  for (GDALDriver* driver : drivers) {
    if (std::string_view(driver->GetDescription()) == "WMS") requirePermit<0>(*driver);
    if (std::string_view(driver->GetDescription()) == "WMTS") requirePermit<1>(*driver);
    if (readsLocalFiles(*driver)) {
      manager.RegisterDriver(driver);
    } else {
      delete driver;
    }
  }
}

}  // namespace

void startGdal() {
  static std::once_flag started;
  std::call_once(started, [] {
    CPLSetErrorHandler([](CPLErr, CPLErrorNum, const char*) {});
    GDALSetCacheMax64(kBlockCacheBytes);
    // Listing the folder for each file would make opening a folder quadratic.
    CPLSetConfigOption("GDAL_DISABLE_READDIR_ON_OPEN", "TRUE");
    CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");
    CPLSetConfigOption("VRT_SHARED_SOURCE", "0");  // Handles are used on several threads at once.
    CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE");  // Or a short file ends in grey.
    CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
    CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
    CPLSetConfigOption("GDAL_HTTP_USERAGENT", "Tellurion/" TELLURION_VERSION);
    OSRSetPROJEnableNetwork(FALSE);
    closeRemoteFileSystems();
    CPLHTTPSetFetchCallback(fetchIfPermitted, nullptr);
    registerLocalDrivers();
  });
}

NetworkPermit::NetworkPermit(const MapService* granted) : service(granted) {
  if (service != nullptr) permit = this;
}

NetworkPermit::~NetworkPermit() {
  permit = nullptr;
}

void limitBlockCache(bool bulk) {
  static std::atomic<bool> drawing = false;  // The viewer may pack while it draws.
  if (!bulk) drawing = true;
  GDALSetCacheMax64(drawing ? kBlockCacheBytes : kBulkBlockCacheBytes);
}

bool takeNetworkRefusal() {
  return std::exchange(networkRefused, false);
}

}  // namespace tellurion
