#include "apps/viewer/files/reading.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "engine/input_spec.h"
#include "engine/open_scene.h"
#include "scene/motion.h"
#include "scene/orbit.h"

namespace tellurion::viewer {
namespace {

namespace fs = std::filesystem;

// People drop all the files of a Shapefile.
void dropShapefileParts(std::vector<Input>& inputs) {
  const std::set<std::string> parts{".shx", ".dbf", ".prj", ".cpg", ".qix", ".sbn", ".sbx", ".qmd"};
  std::set<fs::path> stems;
  for (const Input& input : inputs) {
    if (extensionOf(input.name) == ".shp") stems.insert(fs::path(input.name).replace_extension());
  }
  std::erase_if(inputs, [&](const Input& input) {
    return parts.contains(extensionOf(input.name)) &&
           stems.contains(fs::path(input.name).replace_extension());
  });
}

// What moves and states no time would otherwise have set out when the plan began.
void startMovers(std::vector<scene::Layer>& layers, scene::Time time) {
  const auto untimed = [](const scene::ItemPtr& item) {
    return item->motion && !item->motion->since;
  };
  for (scene::Layer& layer : layers) {
    startMovers(layer.children, time);
    if (std::ranges::none_of(*layer.items, untimed)) continue;
    std::vector<scene::ItemPtr> items = *layer.items;
    for (scene::ItemPtr& item : items) {
      if (!untimed(item)) continue;
      scene::Item timed = *item;
      timed.motion = scene::Motion{item->motion->metresPerSecond, item->motion->course, time};
      item = std::make_shared<const scene::Item>(std::move(timed));
    }
    layer.items = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items));
  }
}

scene::Id layerWithFileOf(const scene::Layer& map, const scene::Scene& scene) {
  const InputSpec wanted = parseInput(map.map).value_or(InputSpec{.path = map.map});
  for (const scene::FlatLayer& flat : flatLayers(scene)) {
    if (flat.layer->map.empty()) continue;
    const auto spec = parseInput(flat.layer->map);
    if (spec && spec->path == wanted.path && spec->layer == wanted.layer) return flat.layer->id;
  }
  return {};
}

// `sources` has the input of each of the reading's maps.
void openMaps(const std::vector<Input>& sources, const Setting& setting, Reading& reading) {
  scene::Scene trial{.layers = setting.scene->layers};
  trial.layers.insert(trial.layers.end(), reading.maps.begin(), reading.maps.end());
  const bool again = std::ranges::any_of(reading.maps, [&](const scene::Layer& map) {
    return static_cast<bool>(layerWithFileOf(map, *setting.scene));
  });
  const auto world =
      worldOfScene(trial, setting.options, setting.warn, again ? nullptr : &setting.world);
  const std::vector<scene::Layer> maps = std::exchange(reading.maps, {});
  if (!world) return reading.refusals.push_back({{}, world.error()});

  for (const scene::Layer& layer : trial.layers) {
    const auto metres =
        layer.map.empty() || !layer.visible ? std::nullopt : elevationMetresOf(layer, *world);
    if (metres) reading.cellMetres[layer.id] = *metres;
  }
  for (std::size_t i = 0; i < maps.size(); ++i) {
    const auto failed =
        std::ranges::find(world->unopened, maps[i].id, &std::pair<scene::Id, Error>::first);
    if (failed == world->unopened.end()) {
      reading.accepted.push_back(sources[i]);
      reading.maps.push_back(maps[i]);
      if (const scene::Id known = layerWithFileOf(maps[i], *setting.scene))
        reading.maps.back().id = known;
      reading.world = *world;
    } else if (!isInput(*world,
                        sources[i].name)) {  // A world file, dropped with its raster, is no fault.
      reading.refusals.push_back({sources[i], failed->second});
    }
  }
}

}  // namespace

Result<Reading> readInputs(std::vector<Input> inputs, const Setting& setting,
                           const ProgressSink& progress, const std::stop_token& stop) {
  dropShapefileParts(inputs);
  Reading reading;
  std::mutex mutex;
  const WarningSink noteSkip = [&](const std::string& skip) {
    const std::lock_guard lock(mutex);
    reading.skips.push_back(skip);
  };
  std::vector<Input> mapSources;
  for (const Input& input : inputs) {
    const std::string name = prefixedName(input);
    auto part = sceneOfInputs({&name, 1}, {}, noteSkip, progress, stop);
    if (stop.stop_requested()) break;
    if (!part) {
      reading.refusals.push_back({input, part.error()});
    } else if (part->layers.size() == 1 && !part->layers[0].map.empty()) {
      reading.maps.push_back(part->layers[0]);
      mapSources.push_back(input);
    } else {
      reading.accepted.push_back(input);
      if (const auto period = periodOf(*part))
        reading.time = std::max(period->end, reading.time.value_or(period->end));
      // Far from their epoch, satellites would be out of place or gone.
      if (const auto elements = epochOfSatellites(*part);
          elements && !reading.time && abs(*elements - setting.time) > astro::kOldElements)
        reading.time = elements;
      const scene::Time epoch = part->settings.epoch;
      startMovers(part->layers,
                  epoch != scene::Time() ? epoch : reading.time.value_or(setting.time));
      std::ranges::move(part->layers, std::back_inserter(reading.items.layers));
      std::ranges::move(part->bookmarks, std::back_inserter(reading.items.bookmarks));
      reading.items.images.merge(part->images);
    }
  }
  if (!reading.maps.empty() && !stop.stop_requested()) openMaps(mapSources, setting, reading);
  if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "cancelled");
  return reading;
}

}  // namespace tellurion::viewer
