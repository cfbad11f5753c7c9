#include "engine/scene_inputs.h"

#include <algorithm>

#include "engine/bundle/scene_files.h"
#include "engine/invented_worlds.h"
#include "engine/openers/opener.h"
#include "engine/quantities.h"
#include "net/url.h"
#include "scene/map_paths.h"
#include "scene/scene_file.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOpacity = "opacity=";

std::string prefixesOf(const InputOptions& options) {
  std::string prefixes;
  if (!options.crs.empty()) prefixes += prefixOf("crs", options.crs);
  for (const char* unit : {"m", "ft", "us-ft", "dm", "cm", "mm", "km", "nm"}) {
    if (options.metresPerVerticalUnit == parseUnit(unit).value_or(0))
      prefixes += fmt::format("vertical-unit={}:", unit);
  }
  if (options.datum) prefixes += options.datum == Datum::kEllipsoid ? "datum=hae:" : "datum=msl:";
  for (const std::string_view setting : options.settings) {
    const std::size_t equals = setting.find('=');
    if (!setting.starts_with(kOpacity))
      prefixes += prefixOf(setting.substr(0, equals), setting.substr(equals + 1));
  }
  return prefixes;
}

// Of two prefixes for the same thing the later counts, so the input's own come last.
std::string prefixesOf(std::string_view input, const InputSpec& spec, const InputOptions& options) {
  std::string prefixes = prefixesOf(options);
  for (const std::string_view prefix : prefixesIn(input, spec)) {
    if (!prefix.starts_with(kOpacity)) prefixes += prefix;
  }
  return prefixes;
}

std::string absolutePath(const fs::path& path) {
  // One such as /vsizip//maps.zip must keep its two slashes.
  if (path.is_absolute()) return path;
  std::error_code ignored;
  const fs::path whole = fs::absolute(path, ignored);
  if (std::ranges::count(path, "..") == 0) return whole.lexically_normal();
  return fs::weakly_canonical(whole.parent_path(), ignored) / whole.filename();
}

std::string absoluteName(std::string name) {
  std::error_code ignored;
  if (isUrl(name)) return name;
  if (!scene::startsWithDriver(name) || fs::exists(name, ignored)) return absolutePath(name);
  // The file is one of the fields, perhaps in quotes.
  for (std::size_t start = 0, end = 0; end < name.size(); start = end + 1) {
    end = std::min(name.find_first_of(":\"", start), name.size());
    const std::string field = name.substr(start, end - start);
    if (start > 0 && fs::is_regular_file(field, ignored))
      return name.replace(start, field.size(), absolutePath(field));
  }
  return name;
}

void adaptMaps(std::vector<scene::Layer>& layers, const std::string& prefixes, const fs::path& file,
               const WarningSink& warn) {
  for (scene::Layer& layer : layers) {
    adaptMaps(layer.children, prefixes, file, warn);
    if (layer.map.empty()) continue;
    if (!layer.map.starts_with(prefixes)) layer.map.insert(0, prefixes);
    const auto spec = parseInput(layer.map);
    // A script has named its own maps, and those of the files that it opened are hidden already.
    if (scene::LentScene::named(file)) continue;
    if (!layer.visible || !spec || !kWebOpener.claims(*spec)) continue;
    layer.visible = false;
    if (!warn) continue;
    warn(
        fmt::format("{}: the map \"{}\" is on the web, at {}, so it is hidden. To connect, show "
                    "its layer or give its URL as an input.",
                    file.string(), layer.name, hostOf(spec->path)));
  }
}

}  // namespace

bool isSceneInput(const InputSpec& spec) {
  return !isUrl(spec.path) && !isInvented(spec) && holdsScene(spec.path);
}

Result<scene::Layer> mapLayerOf(std::string_view input, const InputOptions& options) {
  return parseInput(input, options.settings).map([&](const InputSpec& spec) {
    return scene::Layer{.id = scene::newId(),
                        .opacity = spec.opacity,
                        .map = prefixesOf(input, spec, options) +
                               (isInvented(spec) ? spec.path : absoluteName(spec.path))};
  });
}

Result<scene::Scene> loadSceneInput(std::string_view input, const InputOptions& options,
                                    const WarningSink& warn) {
  const auto spec = parseInput(input, options.settings);
  if (!spec) return failure(spec);
  auto loaded = readSceneFile(spec->path);
  if (!loaded) return loaded;
  adaptMaps(loaded->layers, prefixesOf(input, *spec, options), spec->path, warn);
  for (scene::Layer& layer : loaded->layers) layer.opacity *= spec->opacity;
  return loaded;
}

SceneMaps mapsOf(const scene::Scene& scene, std::vector<std::string> settings) {
  std::erase_if(settings, [](const std::string& setting) { return setting.starts_with(kOpacity); });
  SceneMaps maps;
  for (const scene::FlatLayer& flat : scene::flatLayers(scene)) {
    if (flat.layer->map.empty()) continue;
    auto spec = parseInput(flat.layer->map, settings);
    if (!spec) {
      if (flat.visible)
        maps.malformed.emplace_back(flat.layer->id,
                                    Error{ErrorKind::kInvalid, spec.error().message});
    } else if (flat.visible) {
      spec->opacity *= flat.opacity;
      maps.visible.push_back({std::move(*spec), flat.layer->id, scene.settings.home.name});
    } else {
      maps.hidden.emplace_back(spec->path);
    }
  }
  return maps;
}

}  // namespace tellurion
