#include "io/geotiff.h"

#include "base/installation.h"
#include "base/system.h"
#include "io/tiff/tiff_plugin.h"

namespace tellurion {
namespace {

Result<const TiffPlugin*> plugin() {
  return loadSymbol(pluginPath("tiff"), "tellurionTiff").map([](void* entry) {
    return static_cast<const TiffPlugin*>(entry);
  });
}

}  // namespace

std::optional<RasterSet> openPlainGeoTiff(const std::string& path, const RasterOptions& options) {
  const std::string extension = extensionOf(path);
  if (extension != ".tif" && extension != ".tiff") return std::nullopt;
  const auto tiff = plugin();
  return tiff ? (*tiff)->open(path, options) : std::nullopt;
}

Result<Bytes> encodeGeoTiff(const GeoTiffContents& contents, int threads) {
  const auto tiff = plugin();
  if (!tiff) return failure(tiff);
  const std::string& crs = contents.mapping.crs;
  return (crs.starts_with("EPSG:") ? Bytes() : geoTiffOfCrs(crs)).and_then([&](const Bytes& keys) {
    return (*tiff)->encode(contents, keys, threads);
  });
}

}  // namespace tellurion
