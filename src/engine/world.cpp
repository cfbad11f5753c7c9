#include "engine/world.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "base/system.h"
#include "engine/openers/opener.h"
#include "tiles/mbtiles_store.h"
#include "tiles/see_through.h"
#include "vector/outlines.h"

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

const Opener* openerOf(const InputSpec& spec) {
  for (const Opener* opener :
       {&kWebOpener, &kPackOpener, &kArchiveOpener, &kTileFolderOpener, &kVectorFileOpener}) {
    if (opener->claims(spec)) return opener;
  }
  return nullptr;
}

template <class Pixel>
void describe(const TileSource<Pixel>& source, InputSummary& summary) {
  summary.bounds = source.bounds();
  summary.resolutionMetres = source.resolutionMetres();
}

void add(OpenedInput input, const InputSpec& spec, World& world) {
  for (OpenedLayer& layer : input.layers) {
    if (spec.credit) layer.summary.credit = *spec.credit;
    if (layer.imagery && spec.opacity < 1) {
      layer.imagery = seeThrough(layer.imagery, spec.opacity);
      layer.store = nullptr;
      layer.colours = nullptr;
      layer.translucent = true;
    }
    if (layer.elevation) describe(*layer.elevation, layer.summary);
    if (layer.imagery) describe(*layer.imagery, layer.summary);
    layer.levels = {std::max(layer.levels.first, spec.levels.first),
                    std::min(layer.levels.last, spec.levels.last)};
    world.inputs.push_back(layer.summary);
    world.opened.push_back(std::move(layer));
  }
  world.paths.insert(world.paths.end(), input.paths.begin(), input.paths.end());
}

}  // namespace

StackContents stackOf(std::span<const OpenedLayer> layers) {
  StackContents contents;
  for (const OpenedLayer& layer : layers) {
    const InputSummary& summary = layer.summary;
    contents.distant = contents.distant || layer.distant;
    if (layer.elevation) {
      contents.elevation.push_back({summary.name, summary.credit, layer.elevation, layer.levels});
    }
    if (layer.imagery) {
      const bool vectors = layer.store && layer.store->info().format == TileFormat::kVector;
      contents.imagery.push_back({summary.name, summary.credit, layer.imagery, layer.levels,
                                  !layer.translucent && !vectors});
    }
  }
  std::ranges::stable_sort(contents.elevation, std::greater(), [](const ElevationLayer& layer) {
    return layer.source->resolutionMetres();
  });
  return contents;
}

Result<World> openWorld(std::span<const std::string> inputs, const InputOptions& options,
                        const WarningSink& warn) {
  const auto geoid = Geoid::egm96();
  if (!geoid) return failure(geoid);
  const OpenContext context{options, *geoid, eachOnce(warn)};
  std::vector<std::pair<InputSpec, const Opener*>> specs;
  for (const std::string& input : inputs) {
    auto spec = parseInput(input, options.settings);
    if (!spec) return failure(spec);
    if (spec->crs.empty()) spec->crs = options.crs;
    if (!spec->metresPerVerticalUnit) spec->metresPerVerticalUnit = options.metresPerVerticalUnit;
    if (!spec->datum) spec->datum = options.datum;
    specs.emplace_back(*spec, openerOf(*spec));
  }

  World world;
  world.body.geoid = *geoid;
  for (auto next = specs.begin(); next != specs.end();) {
    const auto& [spec, opener] = *next++;
    std::vector<std::string> paths{spec.path};
    while (opener == nullptr && next != specs.end() && next->second == nullptr &&
           next->first.hasSamePrefixes(spec)) {
      paths.push_back(next++->first.path);
    }
    auto opened =
        opener != nullptr ? opener->open(spec, context) : openRasterInputs(paths, spec, context);
    if (!opened) return failure(opened);
    add(std::move(*opened), spec, world);
  }

  StackContents contents = stackOf(world.opened);
  contents.builtInEarth = options.builtInEarth;
  contents.warn = context.warn;
  contents.outlinesOver = [&](auto imagery) {
    const auto open = [] { return openMbtiles(dataDirectory() / "outlines.mbtiles"); };
    return outlinesOver(std::move(imagery), open, context.warn);
  };
  auto layers = LayerStack::create(std::move(contents));
  if (!layers) return failure(layers);
  world.layers = std::move(*layers);
  return world;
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
