#include "io/vectors.h"

#include <algorithm>
#include <array>

#include "io/plugin_entry.h"
#include "io/usual_rasters.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

// Rasters often come with a Shapefile of their outlines, and such a folder is theirs.
bool isFolderOfShapefiles(const fs::path& folder) {
  bool any = false;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (isUsualRaster(*entry)) return false;
    any |= extensionOf(*entry) == ".shp";
  }
  return any;
}

}  // namespace

bool holdsVectors(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) return isFolderOfShapefiles(path);
  const std::string extension = extensionOf(path);
  if (extension == ".zip" || extension == ".gpkg") {
    const auto holds = fromPlugin<decltype(holdsVectors)>("tellurionHoldsVectors");
    return holds && (*holds)(path);
  }
  constexpr std::array kExtensions{".pbf",  ".osm",      ".shp",      ".geojson",
                                   ".json", ".geojsonl", ".geojsons", ".fgb"};
  return std::ranges::count(kExtensions, extension) > 0;
}

Result<VectorFile> openVectors(const fs::path& path, const std::string& crs,
                               const WarningSink& warn) {
  return fromPlugin<decltype(openVectors)>("tellurionOpenVectors").and_then([&](auto open) {
    return open(path, crs, warn);
  });
}

}  // namespace tellurion
