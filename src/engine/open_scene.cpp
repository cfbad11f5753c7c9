#include "engine/open_scene.h"

#include <algorithm>

#include "engine/invented_worlds.h"
#include "engine/models/model_input.h"
#include "engine/replay.h"
#include "engine/scene_inputs.h"
#include "io/exchange/exchange.h"
#include "net/url.h"
#include "scene/laydown.h"
#include "scene/validity.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using scene::Scene;

// Not the whole of a URL, which may hold a key.
std::string layerNameOf(const InputSpec& spec) {
  if (isInvented(spec))
    return (spec.form == InputForm::kPlanet ? "Planet " : "System ") + spec.path;
  if (isUrl(spec.path)) return spec.layer.empty() ? hostOf(spec.path) : spec.layer;
  std::error_code ignored;
  const fs::path path = fs::absolute(spec.path, ignored).lexically_normal();
  return path.has_filename() ? path.filename() : path.parent_path().filename();
}

void append(const Scene& part, Scene& whole) {
  whole.layers.insert(whole.layers.end(), part.layers.begin(), part.layers.end());
  whole.bookmarks.insert(whole.bookmarks.end(), part.bookmarks.begin(), part.bookmarks.end());
  whole.images.insert(part.images.begin(), part.images.end());
}

struct Gathering {
  Scene scene;
  std::vector<fs::path> documents;
  std::vector<MapToOpen> maps;  // The visible ones, with their paths as the user gave them.
  scene::IdSet loose;           // The layers of the maps that are in no scene file.
  bool hasSceneFile = false;

  Result<> addSceneFile(const std::string& input, const InputOptions& options,
                        const WarningSink& warn) {
    auto loaded = loadSceneInput(input, options, warn);
    if (!loaded) return failure(loaded);
    // It may be a copy of an earlier one.
    if (hasSceneFile) *loaded = scene::withNewIds(std::move(*loaded));
    if (!hasSceneFile) scene.settings = loaded->settings;
    hasSceneFile = true;
    std::ranges::move(mapsOf(*loaded).visible, std::back_inserter(maps));
    append(*loaded, scene);
    return {};
  }

  Result<> addImport(const InputSpec& spec, const ImportOptions& options, const WarningSink& warn) {
    auto imported =
        isModelFile(spec.path) ? sceneOfModel(spec.path) : importFile(spec.path, options, warn);
    if (!imported) return failure(imported);
    for (scene::Layer& layer : imported->layers) layer.opacity *= spec.opacity;
    if (!hasSceneFile && scene.settings == scene::Settings()) scene.settings = imported->settings;
    append(*imported, scene);
    return {};
  }

  // Last of all, as it was at its end.
  Result<> addRecording(const fs::path& file, const WarningSink& warn) {
    return feeds::Recording::open(file, warn).map([&](const auto& recording) {
      const scene::Time end = recording->period().end;
      Replay replay(recording, scene);
      scene::Settings settings = replay.planAt(end).settings;
      settings.time = end;
      scene = replay.stillAt(end, settings);
      documents.push_back(file);
    });
  }

  Result<> addMap(const std::string& input, const InputSpec& spec, const InputOptions& options) {
    auto layer = mapLayerOf(input, options);
    if (!layer) return failure(layer);
    layer->name = layerNameOf(spec);
    loose.insert(layer->id);
    maps.push_back({spec, layer->id, options.body});
    scene.layers.push_back(std::move(*layer));
    return {};
  }
};

Result<Gathering> gather(std::span<const std::string> inputs, const InputOptions& options,
                         const WarningSink& warn, const ProgressSink& progress,
                         const std::stop_token& stop) {
  Gathering all;
  fs::path recording;
  for (const std::string& input : inputs) {
    if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Opening was cancelled.");
    const auto spec = parseInput(input, options);
    if (!spec) return failure(spec);
    if (!isUrl(spec->path) && feeds::isRecording(spec->path)) {
      if (std::exchange(recording, spec->path).empty()) continue;
      return fail(ErrorKind::kUsage,
                  "{}: one recording is replayed at a time. Leave the others out.", spec->path);
    }
    const bool isScene = isSceneInput(*spec), isImport = !isScene && isImported(input);
    if (isScene || isImport) all.documents.emplace_back(spec->path);
    const Result<> added = isScene    ? all.addSceneFile(input, options, warn)
                           : isImport ? all.addImport(*spec, {spec->crs, progress, stop}, warn)
                                      : all.addMap(input, *spec, options);
    if (!added) return failure(added);
    if (const auto fault =
            isScene || isImport ? scene::faultOfStructure(all.scene) : std::nullopt) {
      return fail(ErrorKind::kInvalid, "{}: {}. Open fewer or smaller files.", spec->path, *fault);
    }
  }
  if (recording.empty()) return all;
  return all.addRecording(recording, warn).map([&] { return std::move(all); });
}

Result<World> worldOf(const Scene& scene, std::span<const MapToOpen> maps,
                      const InputOptions& options, const Stacking& stacking,
                      const WarningSink& warn) {
  const SceneMaps others = mapsOf(scene);
  if (!stacking.skipsFailures && !others.malformed.empty())
    return tl::unexpected(others.malformed.front().second);
  auto world = stackMaps(maps, options, stacking, warn);
  if (!world) return world;
  world->unopened.insert(world->unopened.end(), others.malformed.begin(), others.malformed.end());
  world->documents = others.hidden;
  return world;
}

// A scene file has its own home, unless it is still empty and on the Earth. So have satellites.
bool choseHome(const Gathering& all) {
  if (all.scene.settings.home.name != kEarth) return true;
  return std::ranges::any_of(scene::flatLayers(all.scene), [&](const scene::FlatLayer& flat) {
    const scene::Layer& layer = *flat.layer;
    if (all.hasSceneFile && !all.loose.contains(layer.id))
      return !layer.items->empty() ||
             !parseInput(layer.map).map(isInvented).value_or(layer.map.empty());
    return std::ranges::any_of(*layer.items,
                               [](const scene::ItemPtr& item) { return bool(item->orbit); });
  });
}

// In a scene, a map that does not say where it lies is on the home. Loose ones stay where they are.
void keepLooseMapsInPlace(Gathering& all, const World& opened, const InputOptions& options) {
  const std::string& home = all.scene.settings.home.name;
  for (scene::Layer& layer : all.scene.layers) {
    if (!all.loose.contains(layer.id) || (options.body.empty() && home == kEarth)) continue;
    const auto bodyUnder = [&](const std::string& usual) {
      std::vector<MapToOpen> maps = mapsOf({.layers = {layer}}).visible;
      for (MapToOpen& map : maps) map.body = usual;
      const auto alone = stackMaps(maps, {.builtInEarth = false}, {.earlier = &opened}, {});
      return alone ? alone->body.name : home;
    };
    if (const std::string body = bodyUnder(options.body); body != bodyUnder(home))
      layer.map.insert(0, prefixOf("body", body));
  }
}

// Among the places that they have, so that the scene's order is that of the command line's stack.
void putFinestOnTop(Gathering& all, const World& opened) {
  if (hasFinestOnTop(opened.opened)) return;

  std::vector<scene::Layer*> places;
  std::multimap<double, scene::Layer, std::greater<>> sorted;
  for (scene::Layer& layer : all.scene.layers) {
    const auto metres =
        all.loose.contains(layer.id) ? elevationMetresOf(layer, opened) : std::nullopt;
    if (!metres) continue;
    places.push_back(&layer);
    sorted.emplace(*metres, layer);
  }
  auto next = sorted.begin();
  for (scene::Layer* place : places) *place = std::move(next++->second);
}

}  // namespace

std::optional<double> elevationMetresOf(const scene::Layer& layer, const World& opened) {
  const auto alone = stackMaps(mapsOf({.layers = {layer}}).visible, {.builtInEarth = false},
                               {.earlier = &opened}, {});
  if (!alone || alone->opened.empty()) return std::nullopt;
  double finest = HUGE_VAL;
  for (const OpenedLayer& each : alone->opened) {
    if (!each.elevation) return std::nullopt;
    finest = std::min(finest, each.elevation->resolutionMetres());
  }
  return finest;
}

bool isImported(std::string_view input) {
  const auto spec = parseInput(input);
  if (!spec || isUrl(spec->path)) return false;
  // Any other prefix makes sense only for a map.
  const InputSpec plain{.path = spec->path, .opacity = spec->opacity, .crs = spec->crs};
  return *spec == plain && (isModelFile(spec->path) || isImportable(spec->path));
}

Result<Scene> sceneOfInputs(std::span<const std::string> inputs, const InputOptions& options,
                            const WarningSink& warn, const ProgressSink& progress,
                            const std::stop_token& stop) {
  auto all = gather(inputs, options, warn, progress, stop);
  if (!all) return failure(all);
  if (!options.body.empty() && !choseHome(*all)) {
    // One of the inputs may be what adds the body.
    const auto body = bodyNamed({}, options.body).or_else([&](const Error&) {
      return stackMaps(all->maps, options, {.skipsFailures = true}, {}).map([](const World& world) {
        return world.body;
      });
    });
    if (!body) return failure(body);
    all->scene.settings.home = {body->name, body->ellipsoid};
  }
  return std::move(all->scene);
}

Result<World> worldOfScene(const Scene& scene, const InputOptions& options, const WarningSink& warn,
                           const World* earlier) {
  InputOptions chosen = options;
  if (chosen.body.empty()) chosen.body = scene.settings.home.name;
  return worldOf(scene, mapsOf(scene, options.settings).visible, chosen,
                 {.finestOnTop = false, .skipsFailures = true, .earlier = earlier}, warn);
}

bool haveSameMaps(const Scene& a, const Scene& b) {
  return a.settings.home == b.settings.home &&
         std::ranges::equal(mapsOf(a).visible, mapsOf(b).visible, {}, &MapToOpen::spec,
                            &MapToOpen::spec);
}

Result<OpenedScene> openScene(std::span<const std::string> inputs, const InputOptions& options,
                              Purpose purpose, const WarningSink& warn) {
  auto all = gather(inputs, options, warn, {}, {});
  if (!all) return failure(all);
  const bool editing = purpose == Purpose::kEditing;
  // An editor keeps the paths that it will save, so that it can reuse what is open.
  if (editing) all->maps = mapsOf(all->scene).visible;
  for (MapToOpen& map : all->maps) {
    if (all->loose.contains(map.layer)) map.body = options.body;
  }
  const bool settled = choseHome(*all);
  InputOptions chosen = options;
  if (settled && chosen.body.empty()) chosen.body = all->scene.settings.home.name;
  auto world = worldOf(all->scene, all->maps, chosen, {!all->hasSceneFile, editing}, warn);
  if (!world) return failure(world);
  if (!settled) all->scene.settings.home = {world->body.name, world->body.ellipsoid};
  if (editing) keepLooseMapsInPlace(*all, *world, options);
  for (const auto& [layer, error] : world->unopened) {
    if (all->loose.contains(layer)) return tl::unexpected(error);
  }
  if (editing && !all->hasSceneFile) putFinestOnTop(*all, *world);
  world->documents.insert(world->documents.end(), all->documents.begin(), all->documents.end());
  if (!editing) std::ranges::move(filesOfModels(all->scene), std::back_inserter(world->documents));
  return OpenedScene{std::move(all->scene), std::move(*world)};
}

}  // namespace tellurion
