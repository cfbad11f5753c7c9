#include "engine/bundle/bundled_maps.h"

#include "astro/bodies_file.h"
#include "astro/spk_kernel.h"
#include "engine/area.h"
#include "engine/bundle/bundle_format.h"
#include "engine/bundle/unpacked.h"
#include "engine/invented_worlds.h"
#include "engine/openers/opener.h"
#include "engine/pack_job.h"
#include "engine/scene_camera.h"
#include "net/url.h"
#include "scene/film.h"
#include "scene/motion.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

std::optional<Bounds> areaOf(const scene::Scene& scene, double marginMetres) {
  std::optional<Bounds> area = boundsOfShownItems(scene, scene::openingTime(scene));
  const auto include = [&](LatLon place) {
    const Bounds around =
        areaAround(place, std::max(marginMetres, 1.0), scene.settings.home.ellipsoid);
    area = united(area.value_or(around), around);
  };
  if (const std::optional<Bounds> items = area) {
    for (const double lat : {items->south, items->north}) {
      for (const double lon : {items->west, items->east})
        include({Latitude(lat), Longitude(std::remainder(lon, 360))});
    }
  }
  if (scene.settings.film) {
    for (const scene::Shot& shot : scene.settings.film->shots) {
      if (shot.place) include(shot.place->place);
      for (const scene::CameraKey& key : shot.keys) include(key.camera.position.place);
    }
  }
  for (const scene::Bookmark& bookmark : scene.bookmarks) include(bookmark.camera.position.place);
  // Every saved scene has one, and alone it says little of what is looked at.
  if (area && scene.settings.camera) include(scene.settings.camera->position.place);
  return area;
}

// Its pictures go beside it. Decoding them keeps out whatever else it may name as one.
Result<std::string> addBodies(BundleContents& contents, const std::filesystem::path& file) {
  const auto bytes = readFile(file);
  if (!bytes) return failure(bytes);
  Result<> sound;
  const std::string text =
      astro::withMapsRenamed(std::string(bytes->begin(), bytes->end()), [&](std::string_view map) {
        const std::filesystem::path picture = (file.parent_path() / map).lexically_normal();
        if (sound &&
            !readFile(picture).and_then([](const Bytes& all) { return decodeImage(all); })) {
          sound = fail(ErrorKind::kInvalid,
                       "{}: its map {} cannot be read. Give the path of a PNG, JPEG or WebP.",
                       file.string(), picture.string());
        }
        const std::string name = contents.add("bodies", picture, BundleContents::Naming::kPlain);
        return name.substr(name.find('/') + 1);
      });
  std::string name = contents.add("bodies", file, BundleContents::Naming::kPlain);
  return sound.and_then([&] { return contents.addText(name, text); }).map([&] {
    return std::move(name);
  });
}

Result<std::string> addKernel(BundleContents& contents, const std::filesystem::path& file) {
  return astro::SpkKernel::open(file, {}).map(
      [&](const auto&) { return contents.add("bodies", file, BundleContents::Naming::kPlain); });
}

// The inputs that add bodies, on which the other maps may lie. They bring no layers to a pack.
std::vector<std::string> bodiesOf(const scene::Scene& scene) {
  std::vector<std::string> inputs;
  for (const scene::FlatLayer& flat : flatLayers(scene)) {
    const auto spec = parseInput(flat.layer->map);
    if (spec && flat.visible && (isInvented(*spec) || kBodiesOpener.claims(*spec)))
      inputs.push_back(flat.layer->map);
  }
  return inputs;
}

struct MapPacker {
  BundleContents& contents;
  const BundleRequest& request;
  std::optional<Bounds> area;
  const WarningSink& warn;
  const ProgressSink& progress;
  const std::stop_token& stop;
  std::string home;
  std::vector<std::string> bodies;
  std::size_t count = 0;

  std::string leftOut(const scene::Layer& layer, std::string_view why) const {
    if (warn)
      warn(fmt::format("{}: the map \"{}\" is left out, as {}.", request.output.string(),
                       layer.name, why));
    return {};
  }

  // Empty if it is left out.
  Result<std::string> mapOf(const scene::Layer& layer, bool visible) {
    const auto spec = parseInput(layer.map);
    if (!spec) return failure(spec);
    if (isInvented(*spec)) return layer.map;
    if (const bool kernel = kKernelOpener.claims(*spec); kernel || kBodiesOpener.claims(*spec)) {
      return (kernel ? addKernel : addBodies)(contents, spec->path)
          .map([](const std::string& name) { return "./" + name; });
    }
    const bool remote = kWebOpener.claims(*spec);
    std::filesystem::path file = spec->path;
    const bool recut = request.maps && (request.area || request.maxLevel < kMaxLevel);
    if (!unpackedFolderOf(file) || recut) {
      if (!request.maps) return leftOut(layer, "maps were not asked for");
      if (remote && !visible) return leftOut(layer, "it is on the web, and hidden");
      if (remote && !area) return leftOut(layer, "it is on the web, and the scene has no area");
      std::vector<std::string> inputs = bodies;
      inputs.push_back(layer.map);
      const auto world = openWorld(inputs, {.body = home, .builtInEarth = false}, warn);
      if (!world) return failure(world);
      // The area is on the home, so a map of another body goes in whole.
      const bool away = world->inputs.empty() && !inputsOnAllBodies(*world).empty();
      if (area && !away && !area->intersects(boundsOf(world->inputs)))
        return leftOut(layer, "it lies outside the area");
      file = contents.scratchFile(".pack");
      const auto packed = runPack({.inputs = inputs,
                                   .inputOptions = {.body = away ? "" : home},
                                   .output = file,
                                   .bounds = away ? std::nullopt : area,
                                   .maxLevel = request.maxLevel},
                                  warn, progress, stop);
      if (!packed) return failure(packed);
    }
    // The pack has taken in the rest.
    std::string map;
    for (const std::string_view prefix : prefixesIn(layer.map, *spec)) {
      const bool choosesLayers = prefix.find('=') == std::string_view::npos;
      if (isBundledPrefix(prefix) && (!choosesLayers || file == spec->path)) map += prefix;
    }
    ++count;
    return map + "./" + contents.addAs(fmt::format("maps/{}.pack", count), file);
  }

  Result<> pack(std::vector<scene::Layer>& layers, bool visible) {
    std::vector<scene::Layer> kept;
    for (scene::Layer& layer : layers) {
      if (auto packed = pack(layer.children, visible && layer.visible); !packed) return packed;
      if (!layer.map.empty()) {
        if (isUrl(layer.name)) layer.name = hostOf(layer.name);
        if (layer.name.starts_with('/')) layer.name = std::filesystem::path(layer.name).filename();
        const auto map = mapOf(layer, visible && layer.visible);
        if (!map) return failure(map);
        layer.map = *map;
        if (map->empty() && layer.children.empty() && layer.items->empty()) continue;
      }
      kept.push_back(std::move(layer));
    }
    layers = std::move(kept);
    return {};
  }
};

}  // namespace

Result<std::size_t> addMaps(BundleContents& contents, scene::Scene& scene,
                            const BundleRequest& request, const WarningSink& warn,
                            const ProgressSink& progress, const std::stop_token& stop) {
  MapPacker packer{contents,
                   request,
                   request.area ? request.area : areaOf(scene, request.marginMetres),
                   warn,
                   progress,
                   stop,
                   scene.settings.home.name,
                   bodiesOf(scene)};
  return packer.pack(scene.layers, true).map([&] { return packer.count; });
}

}  // namespace tellurion
