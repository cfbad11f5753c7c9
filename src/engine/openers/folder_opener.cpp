#include <algorithm>
#include <set>

#include "base/text.h"
#include "engine/openers/opener.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

struct Contents {
  std::vector<fs::path> tileFolders;  // The folder itself, or those directly in it.
  fs::path raster;                    // One that lies beside them.
};

Contents contentsOf(const fs::path& folder) {
  std::error_code error;
  if (!fs::is_directory(folder, error)) return {};
  if (isTileFolder(folder)) return {{folder}};
  const std::set<std::string> rasters{".tif", ".tiff", ".asc", ".hgt", ".vrt", ".zip"};
  Contents found;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code unreadable;
    if (entry->is_directory(unreadable) && isTileFolder(*entry))
      found.tileFolders.push_back(*entry);
    if (rasters.contains(lowerCase(entry->path().extension().string()))) found.raster = *entry;
  }
  std::sort(found.tileFolders.begin(), found.tileFolders.end());
  return found;
}

bool holdsTiles(const InputSpec& spec) {
  return !contentsOf(spec.path).tileFolders.empty();
}

Result<OpenedInput> openFolders(const InputSpec& spec, const OpenContext& context) {
  const auto [folders, raster] = contentsOf(spec.path);
  if (!raster.empty()) {
    context.warn(
        fmt::format("{}: only its folders of tiles are opened. Give rasters such as {} by name.",
                    spec.path, raster.string()));
  }
  OpenedInput opened;
  for (const fs::path& folder : folders) {
    const auto tiles = openTileFolder(folder, spec.kind, context.warn);
    if (!tiles) return failure(tiles);
    opened.layers.push_back({{.name = folder.string(),
                              .kind = nameOf(tiles->kind),
                              .format = "XYZ tiles",
                              .crs = "WGS 84 / Pseudo-Mercator",
                              .width = tiles->tileSize,
                              .height = tiles->tileSize,
                              .zooms = tiles->zooms},
                             tiles->elevation,
                             tiles->imagery});
    opened.paths.push_back(fs::absolute(folder));
  }
  return opened;
}

}  // namespace

const Opener kTileFolderOpener{holdsTiles, openFolders};

}  // namespace tellurion
