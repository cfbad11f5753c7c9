#include "io/rasters.h"

#include "base/installation.h"
#include "base/system.h"
#include "io/geotiff.h"
#include "io/zipped_text.h"

namespace tellurion {
namespace {

template <class Function, class... Arguments>
auto callPlugin(const char* symbol, const Arguments&... arguments) {
  return loadSymbol(pluginPath("rasters"), symbol).and_then([&](void* entry) {
    return (*static_cast<Function**>(entry))(arguments...);
  });
}

}  // namespace

Result<RasterSet> openRasters(std::span<const std::string> inputs, const RasterOptions& options,
                              const WarningSink& warn) {
  return callPlugin<decltype(openRasters)>("tellurionOpenRasters", inputs, options, warn);
}

Result<> forEachZippedLine(const std::filesystem::path& zip, const std::string& entry,
                           const LineVisitor& visit) {
  return callPlugin<decltype(forEachZippedLine)>("tellurionZippedLines", zip, entry, visit);
}

Result<Bytes> geoTiffOfCrs(const std::string& wkt) {
  return callPlugin<decltype(geoTiffOfCrs)>("tellurionGeoTiffOfCrs", wkt);
}

Result<Locator> locatorOf(const GridMapping& mapping, glm::ivec2 size, const std::string& name) {
  return callPlugin<decltype(locatorOf)>("tellurionLocatorOf", mapping, size, name);
}

}  // namespace tellurion
