#include "engine/world.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "base/text.h"
#include "engine/input_spec.h"
#include "engine/unit_check.h"
#include "io/elevation_tiles.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

// A fault is met again at each level, and by each worker.
WarningSink eachOnce(const WarningSink& warn) {
  struct Heard {
    std::mutex mutex;
    std::set<std::string> messages;
  };
  return [warn, heard = std::make_shared<Heard>()](const std::string& message) {
    const std::lock_guard lock(heard->mutex);
    if (warn && heard->messages.insert(message).second) warn(message);
  };
}

// The folder itself, or those directly in it.
std::vector<fs::path> tileFoldersAt(const fs::path& folder, const WarningSink& warn) {
  std::error_code error;
  if (!fs::is_directory(folder, error)) return {};
  if (isTileFolder(folder)) return {folder};
  const std::set<std::string> rasterExtensions{".tif", ".tiff", ".asc", ".hgt", ".vrt", ".zip"};
  std::vector<fs::path> folders;
  fs::path raster;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code unreadable;
    if (entry->is_directory(unreadable) && isTileFolder(*entry)) folders.push_back(*entry);
    if (rasterExtensions.contains(lowerCase(entry->path().extension().string()))) raster = *entry;
  }
  if (!folders.empty() && !raster.empty()) {
    warn(fmt::format("{}: only its folders of tiles are opened. Give rasters such as {} by name.",
                     folder.string(), raster.string()));
  }
  std::sort(folders.begin(), folders.end());
  return folders;
}

// Gathers the layers of the inputs, in order.
class WorldBuilder {
 public:
  WorldBuilder(const InputOptions& options, Geoid geoid, const WarningSink& warn)
      : options_(options), warn_(eachOnce(warn)) {
    world_.body.geoid = std::move(geoid);
    contents_.builtInEarth = options.builtInEarth;
  }

  // Rasters wait for those that follow, as they may be pieces of one mosaic.
  Result<> add(const InputSpec& spec) {
    const std::vector<fs::path> folders = tileFoldersAt(spec.path, warn_);
    if (!folders.empty() || !spec.hasSamePrefixes(rasterSpec_)) {
      if (auto added = addWaitingRasters(); !added) return added;
    }
    for (const fs::path& folder : folders) {
      if (auto added = addTiles(folder, spec); !added) return added;
    }
    if (!folders.empty()) return {};
    std::error_code ignored;
    if ((spec.kind == TileKind::kTerrarium || spec.kind == TileKind::kTerrainRgb) &&
        fs::exists(spec.path, ignored)) {
      return fail(ErrorKind::kInvalid,
                  "{}: the prefix {}: is for a folder of tiles named z/x/y, and this is not one.",
                  spec.path, nameOf(spec.kind));
    }
    rasterSpec_ = spec;
    rasterPaths_.push_back(spec.path);
    return {};
  }

  Result<World> finish() {
    if (auto added = addWaitingRasters(); !added) return failure(added);
    std::stable_sort(contents_.elevation.begin(), contents_.elevation.end(),
                     [](const ElevationLayer& a, const ElevationLayer& b) {
                       return a.source->resolutionMetres() > b.source->resolutionMetres();
                     });
    auto layers = LayerStack::create(std::move(contents_));
    if (!layers) return failure(layers);
    world_.layers = std::move(*layers);
    return std::move(world_);
  }

 private:
  template <class Pixel>
  void addLayer(std::vector<Layer<Pixel>>& layers, std::shared_ptr<const TileSource<Pixel>> source,
                InputSummary summary, LevelRange levels) {
    summary.bounds = source->bounds();
    summary.resolutionMetres = source->resolutionMetres();
    layers.push_back({summary.name, summary.credit, std::move(source), levels});
    world_.inputs.push_back(std::move(summary));
  }

  Result<> addTiles(const fs::path& folder, const InputSpec& spec) {
    const auto tiles = openTileFolder(folder, spec.kind, warn_);
    if (!tiles) return failure(tiles);
    const InputSummary summary{.name = folder.string(),
                               .kind = nameOf(tiles->kind),
                               .format = "XYZ tiles",
                               .crs = "WGS 84 / Pseudo-Mercator",
                               .width = tiles->tileSize,
                               .height = tiles->tileSize,
                               .zooms = tiles->zooms};
    if (tiles->elevation) addLayer(contents_.elevation, tiles->elevation, summary, spec.levels);
    if (tiles->imagery) addLayer(contents_.imagery, tiles->imagery, summary, spec.levels);
    world_.paths.push_back(fs::absolute(folder));
    return {};
  }

  Result<> addWaitingRasters() {
    if (rasterPaths_.empty()) return {};
    RasterOptions options{
        {}, options_.crs, options_.metresPerVerticalUnit, options_.datum, world_.body.geoid};
    if (rasterSpec_.kind == TileKind::kElevation) options.kind = LayerKind::kElevation;
    if (rasterSpec_.kind == TileKind::kImagery) options.kind = LayerKind::kImagery;
    if (const auto unit = rasterSpec_.metresPerVerticalUnit) options.metresPerVerticalUnit = unit;
    const auto rasters = openRasters(std::exchange(rasterPaths_, {}), options, warn_);
    if (!rasters) return failure(rasters);
    if (auto checked = checkAssumedMetres(rasters->layers, warn_); !checked) return checked;

    for (const RasterLayer& layer : rasters->layers) {
      const GridLayout& layout = layer.heights ? layer.heights->layout() : layer.colours->layout();
      const InputSummary summary{
          .name = layer.name,
          .kind = nameOf(layer.heights ? TileKind::kElevation : TileKind::kImagery),
          .format = layer.format,
          .crs = layer.crs,
          .credit = layer.credit,
          .width = layout.width,
          .height = layout.height,
          .files = static_cast<int>(layer.files.size())};
      const LevelRange levels = rasterSpec_.levels;
      if (layer.heights) {
        addLayer(contents_.elevation, elevationTilesOf(layer, warn_), summary, levels);
      } else {
        addLayer(contents_.imagery, tilesOfGrid(layer.colours, warn_), summary, levels);
      }
    }
    world_.paths.insert(world_.paths.end(), rasters->files.begin(), rasters->files.end());
    return {};
  }

  const InputOptions& options_;
  WarningSink warn_;
  World world_;
  StackContents contents_;
  InputSpec rasterSpec_;
  std::vector<std::string> rasterPaths_;
};

}  // namespace

Result<World> openWorld(std::span<const std::string> inputs, const InputOptions& options,
                        const WarningSink& warn) {
  const auto geoid = Geoid::egm96();
  if (!geoid) return failure(geoid);
  WorldBuilder builder(options, *geoid, warn);
  for (const std::string& input : inputs) {
    const auto added = parseInput(input).and_then([&](const auto& in) { return builder.add(in); });
    if (!added) return failure(added);
  }
  return builder.finish();
}

Bounds boundsOf(std::span<const InputSummary> inputs) {
  std::optional<Bounds> regional;
  std::optional<Bounds> worldWide;
  for (const InputSummary& input : inputs) {
    const Bounds& box = input.bounds;
    auto& all = box.east - box.west > 350 && box.north - box.south > 100 ? worldWide : regional;
    all = united(all.value_or(box), box);
  }
  return regional.value_or(worldWide.value_or(Bounds{}));
}

bool isInput(const World& world, const fs::path& path) {
  std::error_code ignored;
  // A link inside a folder of tiles is an input, and so is what a link elsewhere leads to.
  const fs::path absolute = fs::absolute(path, ignored);
  for (fs::path part : {fs::weakly_canonical(absolute, ignored),
                        fs::weakly_canonical(absolute.parent_path(), ignored)}) {
    for (; part.has_relative_path(); part = part.parent_path()) {
      const auto isPart = [&](const fs::path& in) { return fs::equivalent(in, part, ignored); };
      if (std::any_of(world.paths.begin(), world.paths.end(), isPart)) return true;
    }
  }
  return false;
}

}  // namespace tellurion
