#include <algorithm>
#include <set>

#include "engine/openers/opener.h"
#include "tiles/folder_store.h"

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
    if (rasters.contains(extensionOf(*entry))) found.raster = *entry;
  }
  std::sort(found.tileFolders.begin(), found.tileFolders.end());
  return found;
}

bool holdsTiles(const InputSpec& spec) {
  return !contentsOf(spec.path).tileFolders.empty();
}

// gdal2tiles also makes tiles of latitude and longitude, and of a raster's own cells.
Result<> checkProfile(const fs::path& folder) {
  const Bytes bytes = readFile(folder / "tilemapresource.xml").value_or(Bytes());
  const std::string text(bytes.begin(), bytes.end());
  if (text.find("geodetic\"") == std::string::npos &&
      text.find("\"raster\"") == std::string::npos) {
    return {};
  }
  return fail(
      ErrorKind::kInvalid,
      "{}: its tiles are not in Web Mercator. Make them again with the mercator profile, or "
      "give the raster that they were made from.",
      folder.string());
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
    if (auto checked = checkProfile(folder); !checked) return failure(checked);
    const auto tms =
        spec.form == InputForm::kAny ? std::nullopt : std::optional(spec.form == InputForm::kTms);
    auto layer = layerOfStore(std::make_shared<FolderStore>(folder, tms), folder, spec, context);
    if (!layer) return failure(layer);
    opened.layers.push_back(std::move(*layer));
    opened.paths.push_back(fs::absolute(folder));
  }
  return opened;
}

}  // namespace

const Opener kTileFolderOpener{holdsTiles, openFolders};

}  // namespace tellurion
