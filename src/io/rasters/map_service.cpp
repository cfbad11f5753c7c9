#include "io/rasters/map_service.h"

#include <cpl_http.h>
#include <cpl_minixml.h>
#include <gdal_priv.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "io/rasters/gdal_setup.h"

namespace tellurion {
namespace {

// A WMS draws at any scale, so one must be chosen as its finest.
constexpr double kFinestMetres = 0.3, kMetresPerDegree = 111'320;
constexpr int kPictureSide = 512;

std::string parameterOf(const std::string& url, const char* name) {
  char* plain = CPLUnescapeString(CPLURLGetValue(url.c_str(), name), nullptr, CPLES_URL);
  std::string value = plain;
  CPLFree(plain);
  return value;
}

GDALDatasetUniquePtr openPath(const std::string& path) {
  const char* const drivers[] = {"WMS", "WMTS", nullptr};
  return GDALDatasetUniquePtr(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER, drivers));
}

// GDAL's path for each layer, by name. Of a layer's tile matrix sets, the first.
std::map<std::string, std::string> layersOf(GDALDataset& capabilities, bool tiled) {
  std::map<std::string, std::string> layers;
  for (int i = 1;; ++i) {
    const char* item = CSLFetchNameValue(capabilities.GetMetadata("SUBDATASETS"),
                                         fmt::format("SUBDATASET_{}_NAME", i).c_str());
    if (item == nullptr) return layers;
    const std::string path = item;
    const std::size_t start = path.rfind(",layer=") + 7;
    std::string name =
        tiled ? path.substr(start, path.find(',', start) - start) : parameterOf(path, "LAYERS");
    std::erase(name, '"');
    layers.emplace(name, path);
  }
}

void setValue(CPLXMLNode* root, const char* path, const std::string& value) {
  CPLSetXMLValue(root, path, value.c_str());
}

// Made from a URL, GDAL's description has no cache, and 2^30 cells across however small its area.
std::string tunedWms(const char* description, const MapService& service, bool inDegrees) {
  const CPLXMLTreeCloser tree(CPLParseXMLString(description));
  CPLXMLNode* root = tree.get();
  const auto cells = [&](const char* from, const char* to) {
    const double span =
        CPLAtof(CPLGetXMLValue(root, to, "0")) - CPLAtof(CPLGetXMLValue(root, from, "0"));
    return std::clamp(std::abs(span) * (inDegrees ? kMetresPerDegree : 1) / kFinestMetres, 1.0,
                      1e9);
  };
  const double width = cells("DataWindow.UpperLeftX", "DataWindow.LowerRightX");
  const double height = cells("DataWindow.UpperLeftY", "DataWindow.LowerRightY");
  // Each overview is then exactly half of the one before.
  const int overviews = std::max(0, std::ilogb(std::max(width, height) / (kPictureSide / 2.0)));
  const auto rounded = [&](double side) {
    return std::to_string(std::lround(std::ceil(std::ldexp(side, -overviews))) << overviews);
  };
  setValue(root, "DataWindow.SizeX", rounded(width));
  setValue(root, "DataWindow.SizeY", rounded(height));
  setValue(root, "OverviewCount", std::to_string(overviews));
  setValue(root, "BlockSizeX", std::to_string(kPictureSide));
  setValue(root, "BlockSizeY", std::to_string(kPictureSide));
  setValue(root, "Timeout", "30");
  setValue(root, "MaxConnections", "4");
  setValue(root, "UserAgent", CPLGetConfigOption("GDAL_HTTP_USERAGENT", ""));
  if (!service.cache.empty()) setValue(root, "Cache.Path", service.cache);
  char* text = CPLSerializeXMLTree(root);
  std::string tuned = text;
  CPLFree(text);
  return tuned;
}

}  // namespace

Result<Candidate> candidateOf(const MapService& service, const std::string& name) {
  // WMTS has no other way to be told. Its descriptions always ask for a cache.
  CPLSetConfigOption("GDAL_DEFAULT_WMS_CACHE_PATH", service.cache.c_str());
  CPLSetConfigOption("GDAL_ENABLE_WMS_CACHE", service.cache.empty() ? "NO" : "YES");
  NetworkPermit permit(&service);
  std::string path = service.address;
  if (service.described) {
    path.erase(0, path.find("<GDAL_WM"));
  } else {
    path.insert(0, service.tiled ? "WMTS:" : "WMS:");
  }
  GDALDatasetUniquePtr dataset = openPath(path);
  if (dataset && !service.described && (dataset->GetRasterCount() == 0 || !service.layer.empty())) {
    const auto layers = layersOf(*dataset, service.tiled);
    const auto chosen =
        service.layer.empty() && layers.size() == 1 ? layers.begin() : layers.find(service.layer);
    if (chosen != layers.end()) {
      path = chosen->second;
      dataset = openPath(path);
    } else if (!layers.empty()) {
      std::string names;
      for (const auto& layer : layers) names.append(names.empty() ? "" : ", ").append(layer.first);
      return fail(ErrorKind::kInvalid,
                  "{}: choose a layer, by putting layer=NAME: before the address. It has: {}.",
                  name, names);
    }
  }
  if (!dataset || dataset->GetRasterCount() == 0) {
    if (permit.fault) return tl::unexpected(*permit.fault);
    return fail(ErrorKind::kInvalid, "{}: this does not describe a {} service. Check the address.",
                name, service.tiled ? "WMTS" : "WMS");
  }
  if (const char* description = dataset->GetMetadataItem("XML", "WMS");
      description != nullptr && !service.tiled && !service.described) {
    const OGRSpatialReference* crs = dataset->GetSpatialRef();
    path = tunedWms(description, service, crs == nullptr || crs->IsGeographic() != 0);
  }
  return Candidate{.path = path, .name = name, .remote = true, .service = true};
}

}  // namespace tellurion
