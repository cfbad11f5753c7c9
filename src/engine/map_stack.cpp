#include "engine/map_stack.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "astro/solar_system.h"
#include "base/system.h"
#include "engine/body_ground.h"
#include "engine/openers/opener.h"
#include "tiles/mbtiles_store.h"
#include "tiles/see_through.h"
#include "vector/outlines.h"

namespace tellurion {
namespace {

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
       {&kInventedOpener, &kWebOpener, &kPackOpener, &kArchiveOpener, &kTileFolderOpener,
        &kVectorFileOpener, &kBodiesOpener, &kKernelOpener}) {
    if (opener->claims(spec)) return opener;
  }
  return nullptr;
}

template <class Pixel>
void describe(const TileSource<Pixel>& source, InputSummary& summary) {
  summary.bounds = source.bounds();
  summary.resolutionMetres = source.resolutionMetres();
}

void add(OpenedInput input, const MapToOpen& map, World& world) {
  const InputSpec& spec = map.spec;
  for (OpenedLayer& layer : input.layers) {
    if (layer.summary.body.empty()) layer.summary.body = map.body;
    if (!spec.body.empty()) layer.summary.body = spec.body;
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
    world.opened.push_back(std::move(layer));
  }
  world.paths.insert(world.paths.end(), input.paths.begin(), input.paths.end());
}

StackContents stackInOrder(std::span<const OpenedLayer> layers) {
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
  return contents;
}

// Several maps are rasters with the same prefixes.
Result<> addTogether(std::span<const MapToOpen> maps, const OpenContext& context,
                     const Stacking& stacking, World& world) {
  const World* earlier = stacking.earlier;
  std::vector<InputSpec> specs;
  std::vector<std::string> paths;
  for (const MapToOpen& map : maps) {
    specs.emplace_back(map.spec).opacity = 1;
    paths.push_back(map.spec.path);
  }
  std::shared_ptr<const OpenedMap> opened;
  for (std::size_t i = 0; earlier && i < earlier->maps.size(); ++i) {
    if (earlier->maps[i]->specs == specs) opened = earlier->maps[i];
  }
  if (!opened) {
    const Opener* opener = openerOf(specs[0]);
    OpenContext placed = context;
    placed.body = maps[0].body;
    auto input =
        opener ? opener->open(specs[0], placed) : openRasterInputs(paths, specs[0], placed);
    if (!input) return failure(input);
    opened = std::make_shared<const OpenedMap>(OpenedMap{std::move(specs), std::move(*input)});
  }
  OpenedInput input = opened->input;
  if (input.addition) {
    const auto added =
        systemOf(world).and_then([&](const auto& system) { return system->with(*input.addition); });
    if (!added) return failure(added);
    world.system = *added;
  }
  // A scene orders its maps, but not the layers within a pack or a folder.
  if (!stacking.finestOnTop && maps.size() == 1) {
    std::ranges::stable_sort(input.layers, std::greater(), [](const OpenedLayer& layer) {
      return layer.elevation ? layer.elevation->resolutionMetres() : 0;
    });
  }
  add(std::move(input), maps[0], world);
  world.maps.push_back(std::move(opened));
  return {};
}

// Of the first maps that may be pieces of one mosaic, or else 1.
std::size_t countTogether(std::span<const MapToOpen> maps, const Stacking& stacking) {
  const auto standsAlone = [&](const MapToOpen& map) {
    std::error_code ignored;
    return !map.spec.hasSamePrefixes(maps[0].spec) || map.body != maps[0].body ||
           openerOf(map.spec) ||
           (!stacking.finestOnTop && std::filesystem::is_directory(map.spec.path, ignored));
  };
  return std::max<std::size_t>(std::ranges::find_if(maps, standsAlone) - maps.begin(), 1);
}

// Only when all are open is it known which bodies there are.
void dropWhatLiesNowhere(std::span<const scene::Id> owners, World& world) {
  std::vector<OpenedLayer> layers = std::exchange(world.opened, {});
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const InputSummary& summary = layers[i].summary;
    if (const auto body = bodyNamed(world, summary.body)) {
      world.opened.push_back(std::move(layers[i]));
    } else {
      world.unopened.emplace_back(
          owners[i], Error{body.error().kind, summary.name + ": " + body.error().message});
    }
  }
}

}  // namespace

StackContents stackOf(std::span<const OpenedLayer> layers) {
  StackContents contents = stackInOrder(layers);
  std::ranges::stable_sort(contents.elevation, std::greater(), [](const ElevationLayer& layer) {
    return layer.source->resolutionMetres();
  });
  return contents;
}

bool hasFinestOnTop(std::span<const OpenedLayer> layers) {
  return std::ranges::equal(stackInOrder(layers).elevation, stackOf(layers).elevation, {},
                            &ElevationLayer::source, &ElevationLayer::source);
}

Result<World> stackMaps(std::span<const MapToOpen> maps, const InputOptions& options,
                        const Stacking& stacking, const WarningSink& warn) {
  const auto geoid = Geoid::egm96();
  if (!geoid) return failure(geoid);
  World world;
  const OpenContext context{options, *geoid, eachOnce(warn), &world};
  std::vector<scene::Id> owners;  // Of each opened layer.
  while (!maps.empty()) {
    const auto together = maps.first(countTogether(maps, stacking));
    maps = maps.subspan(together.size());
    const Result<> added = addTogether(together, context, stacking, world);
    owners.resize(world.opened.size(), together[0].layer);
    if (added) continue;
    if (!stacking.skipsFailures) return failure(added);
    for (const MapToOpen& map : together) {
      const Result<> alone =
          together.size() == 1 ? added : addTogether({&map, 1}, context, stacking, world);
      owners.resize(world.opened.size(), map.layer);
      if (!alone) world.unopened.emplace_back(map.layer, alone.error());
    }
  }

  if (stacking.skipsFailures) dropWhatLiesNowhere(owners, world);
  world.finestOnTop = stacking.finestOnTop;
  return sortedByBody(std::move(world), options.body, options.builtInEarth, context.warn);
}

Result<World> restacked(World world, bool builtInEarth, const WarningSink& warn,
                        const ImageryLayer* lowest) {
  StackContents contents = world.finestOnTop ? stackOf(world.opened) : stackInOrder(world.opened);
  if (lowest != nullptr) contents.imagery.insert(contents.imagery.begin(), *lowest);
  contents.builtInEarth = builtInEarth;
  contents.warn = warn;
  if (!world.body.isEarth()) {
    const auto body =
        systemOf(world).and_then([&](const auto& system) { return system->find(world.body.name); });
    if (!body) return failure(body);
    contents.other = baseGroundOf(**body, builtInEarth, warn);
  }
  contents.outlinesOver = [&](auto imagery) {
    const auto open = [] { return openMbtiles(dataDirectory() / "outlines.mbtiles"); };
    return outlinesOver(std::move(imagery), open, warn);
  };
  auto layers = LayerStack::create(std::move(contents));
  if (!layers) return failure(layers);
  world.layers = std::move(*layers);
  return world;
}

}  // namespace tellurion
